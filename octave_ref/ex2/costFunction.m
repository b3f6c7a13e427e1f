function [J, grad] = costFunction(theta, X, y)
  % Mean cross-entropy of logistic regression, and its gradient.
  m = length(y);
  z = X * theta;
  h = sigmoid(z);
  % sigmoid(-z) is 1 - h, without the cancellation.
  J = -sum(y .* log(h) + (1 - y) .* log(sigmoid(-z))) / m;
  grad = X' * (h - y) / m;
end
