function pyport_serve()
  % Answer requests from session.py until killed. wire.py describes the format.
  % The driver calls built-in functions only: a user's file may shadow those that are .m files.
  home = pwd();
  try
    pyport_loop(home);
  catch problem
    % Nothing that Octave prints is seen any more, so the host passes this file on.
    log = fopen([home '/last-words'], 'w');
    fprintf(log, '%s (%s:%d)', problem.message, problem.stack(1).name, problem.stack(1).line);
    fclose(log);
    kill(getpid(), 9);
  end
end

function pyport_loop(home)
  nowhere = fopen('/dev/null', 'w');
  dup2(nowhere, stdout);
  dup2(nowhere, stderr);
  fclose(nowhere);
  crash_dumps_octave_core(false);
  warning('off', 'backtrace');
  __mfile_encoding__('utf-8');
  cd([home '/scratch']);

  job = pyport_prepare(struct('home', home, 'warnings', warning()));
  [in, out] = pyport_open_pipes(home, -1, -1);
  pyport_write(out, {OCTAVE_VERSION(), __builtins__()}, 0);
  fflush(out);

  while true
    request = fread(in, 6, 'double');
    if request(1) == 1
      count = request(2);
      args = cell(count, request(3));
      for j = 1:request(3)
        args(:, j) = pyport_read(in, home);
      end
      [outputs, failures, printed] = pyport_call(job, args, request(4), request(5));
      if job.stateful
        job = pyport_prepare(job);
        [in, out] = pyport_open_pipes(home, in, out);
      end
      pyport_write(out, failures, 0);
      for j = 1:request(4)
        pyport_write(out, outputs(:, j), 0);
      end
      if request(5)
        pyport_write(out, printed, 0);
      end
    else
      [job, failures] = pyport_prepare(job, pyport_read(in, home){1});
      pyport_write(out, failures, 0);
    end
    fflush(out);
  end
end
