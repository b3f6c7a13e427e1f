function x = pyport_scalar(x)
  % Let only a scalar pass: see infer/strict.py.
  if numel(x) > 1
    error('Octave:nonconformant-args', 'a scalar is expected here');
  end
end
