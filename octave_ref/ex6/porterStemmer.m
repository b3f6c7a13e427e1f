function stem = porterStemmer(word)
  % The stem of an English word by Porter's algorithm, with his later 'bli' and 'logi' rules.
  stem = lower(word);
  if length(stem) <= 2
    return
  end

  stem = replaceSuffix(stem, {'sses', 'ss'; 'ies', 'i'; 'ss', 'ss'; 's', ''}, 0);
  stem = stripTense(stem);
  if stem(end) == 'y' && any(letterKinds(stem(1:end - 1)) == 'v')
    stem(end) = 'i';
  end

  stem = replaceSuffix(stem, {
    'ational', 'ate'; 'tional', 'tion'; 'enci', 'ence'; 'anci', 'ance'; 'izer', 'ize'
    'bli', 'ble'; 'alli', 'al'; 'entli', 'ent'; 'eli', 'e'; 'ousli', 'ous'
    'ization', 'ize'; 'ation', 'ate'; 'ator', 'ate'; 'alism', 'al'; 'iveness', 'ive'
    'fulness', 'ful'; 'ousness', 'ous'; 'aliti', 'al'; 'iviti', 'ive'; 'biliti', 'ble'
    'logi', 'log'}, 1);
  stem = replaceSuffix(stem, {
    'icate', 'ic'; 'ative', ''; 'alize', 'al'; 'iciti', 'ic'; 'ical', 'ic'; 'ful', ''
    'ness', ''}, 1);

  start = regexp(stem, ['(al|ance|ence|er|ic|able|ible|ant|ement|ment|ent|(?<=[st])ion|ou|' ...
                        'ism|ate|iti|ous|ive|ize)$'], 'once');
  if ~isempty(start) && measure(stem(1:start - 1)) > 1
    stem = stem(1:start - 1);
  end

  root = stem(1:end - 1);
  if stem(end) == 'e' && (measure(root) > 1 || (measure(root) == 1 && ~endsShort(root)))
    stem = root;
  end
  if hasSuffix(stem, 'll') && measure(stem) > 1
    stem(end) = [];
  end
end

function word = stripTense(word)
  % Remove -ed or -ing, and mend the end of what is left.
  if hasSuffix(word, 'eed')
    word = replaceSuffix(word, {'eed', 'ee'}, 1);
    return
  end
  root = regexprep(word, '(ed|ing)$', '');
  kinds = letterKinds(root);
  if length(root) == length(word) || ~any(kinds == 'v')
    return
  end
  word = root;
  if hasSuffix(root, 'at') || hasSuffix(root, 'bl') || hasSuffix(root, 'iz')
    word = [root, 'e'];
  elseif kinds(end) == 'c' && hasSuffix(root, root([end, end]))
    if ~any(root(end) == 'lsz')
      word(end) = [];
    end
  elseif measure(root) == 1 && endsShort(root)
    word = [root, 'e'];
  end
end

function word = replaceSuffix(word, rules, least_measure)
  % Only the first rule whose suffix fits is tried, and only a long enough root takes it.
  pattern = sprintf('%s$|', rules{:, 1});
  [start, suffix] = regexp(word, pattern(1:end - 1), 'start', 'match', 'once');
  if ~isempty(start) && measure(word(1:start - 1)) >= least_measure
    word = [word(1:start - 1), rules{strcmp(rules(:, 1), suffix), 2}];
  end
end

function kinds = letterKinds(word)
  % 'v' for each vowel and 'c' for each consonant. A y after a consonant is a vowel.
  kinds = word;
  kinds(:) = 'c';
  kinds(any(word(:)' == ['a'; 'e'; 'i'; 'o'; 'u'], 1)) = 'v';
  for k = find(word(2:end) == 'y') + 1
    if kinds(k - 1) == 'c'
      kinds(k) = 'v';
    end
  end
end

function count = measure(word)
  % How often a consonant follows a vowel.
  count = numel(strfind(letterKinds(word), 'vc'));
end

function answer = endsShort(word)
  answer = hasSuffix(letterKinds(word), 'cvc') && ~any(word(end) == 'wxy');
end

function answer = hasSuffix(word, suffix)
  answer = length(word) >= length(suffix) && strcmp(word(end - length(suffix) + 1:end), suffix);
end
