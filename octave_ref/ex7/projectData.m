function Z = projectData(X, U, K)
  % Coordinates of each example along the first K columns of U.
  Z = X * U(:, 1:K);
end
