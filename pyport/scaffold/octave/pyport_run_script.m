function [calls, problem, line] = pyport_run_script(folder, file, entry)
  % Run a script, or the function `entry`, and return the calls that were noted, even if it fails.
  problem = '';
  line = 0;
  cd(folder);
  try
    pyport_in_own_workspace(file, entry);
  catch failure
    problem = failure.message;
    frames = failure.stack(strcmp({failure.stack.file}, file));
    if ~isempty(frames)
      line = frames(1).line;
    end
  end
  calls = pyport_note();
end

function pyport_in_own_workspace(varargin)
  if isempty(varargin{2})
    source(varargin{1});
  else
    feval(varargin{2});
  end
end
