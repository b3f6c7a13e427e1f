function word_indices = processEmail(text)
  % The position in the vocabulary of each known word of a mail, in order, as a column.
  % A vocab.txt in the working folder or on the path replaces the small one beside this file.
  shipped = fileread(fullfile(fileparts(mfilename('fullpath')), 'vocab.txt'));
  found = cellfun(@fileread, file_in_loadpath('vocab.txt', 'all'), 'UniformOutput', false);
  others = found(~strcmp(found, shipped));
  choices = [others(:); {shipped}];
  vocabulary = regexp(choices{1}, '[a-z]\S*', 'match');

  text = lower(text);
  text = regexprep(text, '<[^<>]+>', ' ');
  text = regexprep(text, '[0-9]+', 'number');
  text = regexprep(text, 'https?://\S*', 'httpaddr');
  text = regexprep(text, '\S+@\S+', 'emailaddr');
  text = regexprep(text, '\$+', 'dollar');

  % White space and punctuation end a word. Any other character that is not a-z is dropped.
  text = regexprep(text, '[\s!-/:-@\[-`{-~]', ' ');
  words = regexp(regexprep(text, '[^a-z ]', ''), '[a-z]+', 'match');

  word_indices = zeros(0, 1);
  for k = 1:numel(words)
    position = find(strcmp(vocabulary, porterStemmer(words{k})), 1);
    word_indices = [word_indices; position(:)];
  end
end
