function K = kernelMatrix(kernelFunction, A, B)
  % K(i, j) is the kernel of row i of A and row j of B.
  if strcmp(func2str(kernelFunction), 'linearKernel')
    K = A * B';
    return
  end
  K = zeros(size(A, 1), size(B, 1));
  for i = 1:size(A, 1)
    for j = 1:size(B, 1)
      K(i, j) = kernelFunction(A(i, :)', B(j, :)');
    end
  end
end
