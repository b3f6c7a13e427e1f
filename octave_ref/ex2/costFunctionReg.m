function [J, grad] = costFunctionReg(theta, X, y, lambda)
  % The logistic cost and gradient, with a penalty on all weights but the bias.
  m = length(y);
  [J, grad] = costFunction(theta, X, y);
  penalised = [0; theta(2:end)];
  J = J + lambda / (2 * m) * sum(penalised .^ 2);
  grad = grad + lambda / m * penalised;
end
