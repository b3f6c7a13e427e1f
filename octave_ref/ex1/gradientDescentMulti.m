function [theta, J_history] = gradientDescentMulti(X, y, theta, alpha, num_iters)
  % Gradient descent for any number of features, with the cost after each step.
  m = length(y);
  J_history = zeros(num_iters, 1);
  for step = 1:num_iters
    theta = theta - alpha / m * (X' * (X * theta - y));
    J_history(step) = computeCostMulti(X, y, theta);
  end
end
