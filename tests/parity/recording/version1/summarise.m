function [summary, at] = summarise(x, label)
  if isempty(label)
    error('summarise:label', 'no label');
  end
  summary = struct('label', [label '!'], 'mean', sum(x) / numel(x));
  [~, at] = max(x);
end
