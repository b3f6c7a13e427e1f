function p = predictOneVsAll(all_theta, X)
  % The label whose classifier scores highest; the first of them in a tie.
  scores = [ones(size(X, 1), 1), X] * all_theta';
  [~, p] = max(scores, [], 2);
end
