function [J, grad] = linearRegCostFunction(X, y, theta, lambda)
  % Regularised least-squares cost and gradient. The bias is not penalised.
  m = length(y);
  residuals = X * theta - y;
  penalised = [0; theta(2:end)];
  J = (residuals' * residuals + lambda * (penalised' * penalised)) / (2 * m);
  grad = (X' * residuals + lambda * penalised) / m;
end
