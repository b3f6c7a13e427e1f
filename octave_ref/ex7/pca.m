function [U, S] = pca(X)
  % Principal directions of centred data as columns, and their variances on the diagonal of S.
  m = size(X, 1);
  [U, S, ~] = svd(X' * X / m);
end
