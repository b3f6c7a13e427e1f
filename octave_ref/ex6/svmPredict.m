function pred = svmPredict(model, X)
  % 1 for each row of X on or above the boundary of a model from svmTrain, otherwise 0.
  if size(X, 2) == 1 && size(model.X, 2) > 1
    X = X';  % a single example, given as a column
  end
  K = kernelMatrix(model.kernelFunction, X, model.X);
  scores = K * (model.alphas(:) .* model.y(:)) + model.b;
  pred = double(scores >= 0);
end
