function [theta, J_history] = gradientDescent(X, y, theta, alpha, num_iters)
  % Fit a line by gradient descent. X is a column of ones beside one feature.
  m = length(y);
  J_history = zeros(num_iters, 1);
  for step = 1:num_iters
    residuals = X * theta - y;
    intercept_step = alpha / m * sum(residuals);
    slope_step = alpha / m * sum(residuals .* X(:, 2));
    theta(1) = theta(1) - intercept_step;
    theta(2) = theta(2) - slope_step;
    J_history(step) = computeCost(X, y, theta);
  end
end
