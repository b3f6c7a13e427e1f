function [mu, sigma2] = estimateGaussian(X)
  % Mean and variance of each feature, as columns. The variance divides by m.
  m = size(X, 1);
  mu = sum(X, 1)' / m;
  sigma2 = sum((X - mu') .^ 2, 1)' / m;
end
