function result = pyport_watch(action, settings)
  % Watch a call through conditional breakpoints. See breakpoints.py.
  % A breakpoint's condition passes its number, and is answered with false: do not stop.
  persistent watch
  result = false;
  if isnumeric(action)
    if watch.steps
      watch.depth = numel(dbstack());
      watch.previous(end + 1:watch.depth) = action;
      names = [watch.after{watch.previous(watch.depth)}, watch.before{action}];
      names = names(lookup(evalin('caller', 'builtin("who")'), names, 'b'));
      values = cell(size(names));
      for k = 1:numel(names)
        values{k} = evalin('caller', names{k});
      end
      sizes = cellfun(@sizeof, values);
      values(sizes > watch.largest) = {@sizeof};
      watch.bytes -= sum(sizes(sizes <= watch.largest));
      watch.previous(watch.depth) = action;
      watch.count += 1;
      watch.log(watch.count, :) = {[action, watch.depth], names, values};
      if watch.count == watch.steps || watch.bytes < 0
        watch = pyport_disarm(watch);
      end
    elseif watch.seen(action)
      % Clearing one line also clears lines of other functions in the file, so all are set anew.
      watch = pyport_arm(watch);
    else
      watch.seen(action) = true;
    end
  elseif strcmp(action, 'lock')
    mlock();
  elseif strcmp(action, 'start')
    watch = settings;
    watch.armed = [];
    watch.seen = watch.slid = false(size(watch.first));
    if watch.steps
      watch.log = cell(watch.steps, 3);
      watch.count = 0;
      watch.previous = [];
    end
    watch = pyport_arm(watch);
  elseif strcmp(action, 'again')
    % Clearing a function between cases drops its breakpoints.
    if isempty(dbstatus())
      watch = pyport_arm(watch);
    end
  else
    watch = pyport_disarm(watch);
    if watch.steps
      log = watch.log(1:watch.count, :);
      result = {vertcat(log{:, 1}), cellfun('prodofsize', log(:, 2)), [log{:, 2}], [log{:, 3}]};
    else
      result = {watch.seen - watch.slid};
    end
    watch = [];
  end
end

function watch = pyport_arm(watch)
  % A breakpoint slides to the next statement. One that leaves its own lines is given up.
  do
    watch = pyport_disarm(watch);
    open = watch.armed = find(~(watch.seen | watch.slid));
    landed = cellfun(@dbstop, {'in'}, watch.files(open), {'at'}, watch.lines(open), ...
                     {'if'}, watch.conditions(open), ...
                     'UniformOutput', false, 'ErrorHandler', @(varargin) []);
    landed(cellfun('prodofsize', landed) ~= 1) = {0};
    landed = [landed{:}](:);
    slid = landed < watch.first(open)(:) | landed > watch.last(open)(:);
    watch.slid(open(slid)) = true;
  until ~any(slid)
end

function watch = pyport_disarm(watch)
  % dbclear all passes over subfunctions, whose breakpoints would wake with the next one set.
  for k = watch.armed(:)'
    try
      dbclear('in', watch.files{k}, 'at', watch.lines{k});
    end
  end
  dbclear('all');
  watch.armed = [];
end
