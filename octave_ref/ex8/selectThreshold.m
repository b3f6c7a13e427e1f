function [bestEpsilon, bestF1] = selectThreshold(yval, pval)
  % The lowest threshold with the best F1 score, when a density below it flags an anomaly.
  % It tries 1000 steps from the least density to the greatest. Both are 0 if none finds any.
  step = (max(pval) - min(pval)) / 1000;
  epsilons = [min(pval) + (0:999) * step, max(pval)];
  flagged = pval(:) < epsilons;
  anomalous = yval(:) == 1;
  hits = sum(flagged & anomalous, 1);
  precision = hits ./ sum(flagged, 1);
  recall = hits / sum(anomalous);
  F1 = 2 * precision .* recall ./ (precision + recall);

  if any(hits)
    [bestF1, best] = max(F1);  % max passes over the NaN of thresholds without a hit
    bestEpsilon = epsilons(best);
  else
    bestF1 = 0;
    bestEpsilon = 0;
  end
end
