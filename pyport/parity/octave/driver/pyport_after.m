function varargout = pyport_after(name, earlier, varargin)
  % Call the reference after other calls, with nothing reset in between.
  for args = earlier
    try
      [varargout{1:nargout}] = feval(name, args{1}{:});
    end
  end
  [varargout{1:nargout}] = feval(name, varargin{:});
end
