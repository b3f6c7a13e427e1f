function X_poly = polyFeatures(X, p)
  % Column j holds the j-th power of the feature X, for j from 1 to p.
  X_poly = X(:) .^ (1:p);
end
