function [C, sigma] = dataset3Params(X, y, Xval, yval)
  % The C and Gaussian width with the fewest validation errors; the smallest in a tie.
  candidates = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30];
  fewest = Inf;
  for cost = candidates
    for width = candidates
      model = svmTrain(X, y, cost, @(x1, x2) gaussianKernel(x1, x2, width));
      mistakes = sum(svmPredict(model, Xval) ~= yval(:));
      if mistakes < fewest
        fewest = mistakes;
        C = cost;
        sigma = width;
      end
    end
  end
end
