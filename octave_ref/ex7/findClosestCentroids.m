function idx = findClosestCentroids(X, centroids)
  % For each row of X, the number of the nearest centroid; the first of them in a tie.
  K = size(centroids, 1);
  distances = zeros(size(X, 1), K);
  for k = 1:K
    distances(:, k) = sum((X - centroids(k, :)) .^ 2, 2);
  end
  [~, idx] = min(distances, [], 2);
end
