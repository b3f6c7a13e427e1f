function [Ynorm, Ymean] = normalizeRatings(Y, R)
  % Subtract from each movie's ratings their mean. Entries not marked in R become 0.
  % A movie without ratings has the mean NaN.
  unrated = R == 0;
  Y(unrated) = 0;
  Ymean = sum(Y, 2) ./ sum(~unrated, 2);
  Ynorm = Y - Ymean;
  Ynorm(unrated) = 0;
end
