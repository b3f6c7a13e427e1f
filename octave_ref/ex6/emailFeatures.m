function x = emailFeatures(word_indices)
  % One entry for each of the course's 1899 words: 1 if the mail has it, otherwise 0.
  x = zeros(1899, 1);
  x(word_indices) = 1;
end
