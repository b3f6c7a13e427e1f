function [centroids, idx] = runkMeans(X, initial_centroids, max_iters, plot_progress)
  % Alternate max_iters times between assigning examples and moving centroids.
  % idx is the assignment before the last move. plot_progress is accepted and ignored.
  centroids = initial_centroids;
  for step = 1:max_iters
    idx = findClosestCentroids(X, centroids);
    centroids = computeCentroids(X, idx, size(centroids, 1));
  end
end
