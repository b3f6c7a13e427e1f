function centroids = computeCentroids(X, idx, K)
  % The mean of each cluster's examples. An empty cluster gets NaN.
  centroids = zeros(K, size(X, 2));
  for k = 1:K
    members = X(idx == k, :);
    centroids(k, :) = sum(members, 1) / size(members, 1);
  end
end
