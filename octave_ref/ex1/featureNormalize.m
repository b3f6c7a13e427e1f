function [X_norm, mu, sigma] = featureNormalize(X)
  % Scale each column to mean 0 and standard deviation 1.
  n = size(X, 2);
  X_norm = X;
  mu = zeros(1, n);
  sigma = zeros(1, n);
  for j = 1:n
    mu(j) = mean(X(:, j));
    sigma(j) = std(X(:, j));
    X_norm(:, j) = (X(:, j) - mu(j)) / sigma(j);
  end
end
