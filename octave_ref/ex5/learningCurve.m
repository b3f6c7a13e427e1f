function [error_train, error_val] = learningCurve(X, y, Xval, yval, lambda)
  % Unregularised errors of the models trained on the first 1, 2, ... m examples.
  m = size(X, 1);
  error_train = zeros(m, 1);
  error_val = zeros(m, 1);
  for count = 1:m
    X_seen = X(1:count, :);
    y_seen = y(1:count);
    theta = trainLinearReg(X_seen, y_seen, lambda);
    error_train(count) = linearRegCostFunction(X_seen, y_seen, theta, 0);
    error_val(count) = linearRegCostFunction(Xval, yval, theta, 0);
  end
end
