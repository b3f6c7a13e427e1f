function J = computeCostMulti(X, y, theta)
  % Half the mean squared error, for any number of features.
  m = length(y);
  residuals = X * theta - y;
  J = (residuals' * residuals) / (2 * m);
end
