function centroids = kMeansInitCentroids(X, K)
  % K different rows of X, picked at random.
  order = randperm(size(X, 1));
  centroids = X(order(1:K), :);
end
