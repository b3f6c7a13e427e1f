function pyport_undo(varargin)
  % Note the call of a built-in that undoes a change. Without arguments, make the calls noted.
  mlock();  % by the first call, which comes before the stand-in for mlock is on the path
  persistent calls = {};
  if nargin
    calls{end + 1} = varargin;
    return
  end
  pending = calls;
  calls = {};
  for k = numel(pending):-1:1
    builtin(pending{k}{:});
  end
end
