function J = computeCost(X, y, theta)
  % Half the mean squared error of the linear model X * theta.
  m = length(y);
  residuals = X * theta - y;
  J = sum(residuals .^ 2) / (2 * m);
end
