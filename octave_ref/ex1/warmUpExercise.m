function A = warmUpExercise()
  % The 5-by-5 identity matrix.
  A = eye(5);
end
