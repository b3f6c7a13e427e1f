function sim = linearKernel(x1, x2)
  % The dot product of two examples, given as rows or columns.
  sim = x1(:)' * x2(:);
end
