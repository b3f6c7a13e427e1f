function X_rec = recoverData(Z, U, K)
  % The points that have the coordinates Z along the first K columns of U.
  X_rec = Z * U(:, 1:K)';
end
