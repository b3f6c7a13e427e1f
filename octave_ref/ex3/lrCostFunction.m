function [J, grad] = lrCostFunction(theta, X, y, lambda)
  % Regularised logistic cost and gradient. The bias is not penalised.
  m = length(y);
  z = X * theta;
  h = sigmoid(z);
  penalised = [0; theta(2:end)];
  % sigmoid(-z) is 1 - h, without the cancellation.
  log_likelihood = y' * log(h) + (1 - y)' * log(sigmoid(-z));
  J = (lambda / 2 * (penalised' * penalised) - log_likelihood) / m;
  grad = (X' * (h - y) + lambda * penalised) / m;
end
