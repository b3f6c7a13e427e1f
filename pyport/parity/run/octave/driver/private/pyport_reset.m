function handle = pyport_reset(job)
  % Undo whatever an earlier case may have left behind, and return a fresh handle.
  scratch = [job.home '/scratch'];
  if ~strcmp(pwd(), scratch)
    cd(scratch);
  end
  clear('-global');
  evalin('base', 'builtin("clear");');
  warning('on', 'all');
  warning(job.warnings);
  lastwarn('');
  lasterr('');
  format();
  if ~isempty(job.settings.forget)
    clear(job.settings.forget{:});
  end
  handle = pyport_handle(job.settings.name);
end
