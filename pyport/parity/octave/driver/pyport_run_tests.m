function tests = pyport_run_tests(handles)
  % Stands in for MATLAB's functiontests: run each test after its set-up, whatever the others do.
  names = regexprep(cellfun(@func2str, handles, 'UniformOutput', false), '^@', '');
  tests = handles(~cellfun(@isempty, regexpi(names, '^test|test$', 'once')));
  test_case = pyport_test_case();
  for once = handles(strcmp(names, 'setupOnce'))(:)'
    once{1}(test_case);
  end
  for test = tests(:)'
    try
      for step = [handles(strcmp(names, 'setup'))(:)', test]
        step{1}(test_case);
      end
    end
  end
end
