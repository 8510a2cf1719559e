# Each mistake has messages that say what was seen, and three hints: a question, the cause, and the
# kind of fix. An entry with no message can be found only by a problem's own `mistakes`.
# `together` replaces a message that says what works, when something else is wrong as well.

# These ids mean the same in every problem.
shared:
  missing-negative:
    factor: Your results have the right size but the opposite sign. Is a minus sign missing, or is there one too many?
    objective: With your objective negated, the result is right. Are you handing the optimiser something that should be maximised?
    hints:
      - Take one small input. By the statement, should its result be above or below zero?
      - Somewhere a sign is the wrong way round. For example, `a - b` is the opposite of `b - a`, and the log of a number below 1 is negative.
      - Work through that input by hand, find where your sign first differs, and negate there.
  sum-not-mean:
    factor: Your result is ours multiplied by the number of samples. Did you sum where the exercise averages?
    hints:
      - If every sample appeared twice, should the result change?
      - You add up the samples' contributions, but the total is never shared among them.
      - Divide by the number of samples, or take a mean in place of the last sum.
  mean-not-sum:
    factor: Your result is ours divided by the number of samples. Did you average where the exercise asks for the total?
    hints:
      - If every sample appeared twice, should the result change?
      - You divide by the number of samples, and this exercise does not.
      - Add the contributions up, and leave the total as it is.
  divided-by-all-entries:
    factor: Your result is ours divided by the number of columns. Are you dividing by every entry, where only the rows should count?
    hints:
      - How many samples does a table with $m$ rows and $c$ columns hold?
      - '`np.mean` with no axis, like `.size`, counts rows times columns.'
      - Sum along each row first, and then average over the rows.
  divided-by-columns:
    factor: Your result is off by the ratio of rows to columns, which a square input hides. Are you dividing by the number of columns?
    hints:
      - Which axis counts the samples?
      - The total is divided by the number of columns, directly or by summing down the columns and then averaging.
      - Divide by the length of axis 0, or sum with `axis=1` before you average.
  not-reduced:
    message: Your code has a separate value for each sample, and they are never combined.
    hints:
      - What shape does the statement ask you to return?
      - Arithmetic on arrays works entry by entry, so it keeps one value for each sample.
      - End with the step that combines the samples, such as a sum or a mean.
  wrong-log-base:
    factor: Your results are a fixed multiple of ours, the one that a logarithm in base $base gives. Which logarithm did you use?
    natural: Your results are a fixed multiple of ours, the one that the natural logarithm gives in place of base 2. Which base does the statement ask for?
    hints:
      - What does your logarithm return for $e \approx 2.718$, and what should it return?
      - Changing the base multiplies every logarithm by the same constant.
      - '`np.log` is the natural logarithm; `np.log2` and `np.log10` use other bases.'
  missing-term:
    hints:
      - Which samples make no difference to your result, and should they?
      - One term of the formula is absent.
      - Compare your code with the formula term by term, and add the one that is missing.
  swapped-arguments:
    message: Your function works when `$first` and `$second` change places. Does it read its arguments in the order that the statement gives?
    hints:
      - Which argument comes first in the examples?
      - Arguments are matched by position, whatever you name them, and two of yours play each other's part.
      - Check the order in your `def` line, then check which of the two each part of the formula uses.
  swapped-coefficients:
    hints:
      - In which order does the statement list the coefficients?
      - The intercept and the slope have changed places.
      - Put the intercept first and the slope second, both when you read them and when you return them.
  missing-sigmoid:
    exp: With a sigmoid in place of your `exp`, the result is right. Can an exponential alone be a probability?
    absent: Your code takes logarithms of probabilities, but nothing in it turns a score into a probability.
    hints:
      - Can your value for the probability ever lie below 0 or above 1?
      - The score, or its exponential, is used as though it were a probability.
      - Pass the score through the sigmoid before you use it.
  extra-softmax:
    hints:
      - What do the rows of the input already add up to?
      - The input already holds probabilities, and a softmax changes them.
      - Use the values as they are given.
  no-clipping:
    together: A probability of exactly 0 or 1 makes your code take the logarithm of 0.
    edge: Ordinary inputs work, but a probability of exactly 0 or 1 makes your code take the logarithm of 0.
    hints:
      - What is `np.log(0)`, and what is zero times that?
      - Nothing keeps 0 out of the logarithm, and the `-inf` or `nan` spreads to the result.
      - Deal with the ends in the way that the statement describes, before the logarithm is taken.
  one-sided-clip:
    together: Only one end of the range from 0 to 1 is kept out of the logarithm.
    hints:
      - What happens at each end of the range from 0 to 1?
      - Only one end is protected.
      - Bound the values from both sides.
  wrong-epsilon:
    message: Your small constant changes the result by more than this exercise allows.
    hints:
      - What does the statement say about an epsilon?
      - An epsilon that is too large changes good values, and one that is too small is lost in `1 - eps`.
      - Use the epsilon that the statement gives, or none if it asks for an exact result.
  unstable-exp:
    together: Large values overflow in `exp`, and the result then holds `inf` or `nan`.
    edge: Moderate inputs work, but large ones overflow in `exp`, and the result holds `inf` or `nan`.
    hints:
      - What is `np.exp(1000)`, and what is that divided by itself?
      - A float ends near $e^{709}$, so the exponential of a large raw value is `inf`.
      - Rearrange the formula so that `exp` never receives a large positive number.
  global-max:
    together: One maximum is subtracted from the whole array, so a row that lies far below it underflows.
    hints:
      - What happens to a row whose values all lie far below another row's?
      - One maximum is subtracted from the whole array, so low rows underflow to 0.
      - Take the maximum of each row, and keep its shape as a column.
  underflow:
    together: On an extreme input, a tiny value becomes 0 before its logarithm is taken.
    edge: Ordinary inputs work, but on an extreme one a tiny value becomes 0 before its logarithm is taken.
    hints:
      - How small can the number inside your logarithm become?
      - A float below about $10^{-324}$ is 0, and by then its logarithm is lost.
      - Apply the log rules on paper first, so that the tiny number is never formed.
  low-precision:
    message: Your code computes in reduced precision, and it gives different results in `float64`.
    hints:
      - What is `np.float32(1 - 1e-15)`?
      - '`float32` keeps about seven digits, and nothing below about $10^{-45}$.'
      - Use ordinary 64-bit floats throughout.
  wrong-axis:
    whole: A sum or a maximum is taken over the whole array, where each row needs its own.
    hints:
      - Along which direction of the array does one sample lie?
      - A reduction runs along the wrong axis, or over the whole array.
      - Name the axis in each reduction, and check the shapes on an input that is not square.
  shape-broadcast:
    message: Two of your arrays line up in a way that you did not intend, as a column of shape `(n, 1)` does against a row of shape `(n,)`.
    error: Two arrays $where do not line up, so they cannot be combined entry by entry.
    hints:
      - What are the shapes of the two arrays? Print them on an input that is not square.
      - NumPy lines shapes up from the right. So `(m,)` meets the columns of `(m, c)`, and `(n, 1)` against `(n,)` makes an `(n, n)` table.
      - Use `keepdims=True` to keep a row's total as a column, and keep vectors flat when you combine them with each other.
  not-rounded:
    message: Your result is not rounded, and this exercise asks for $places decimal places.
    hints:
      - How many decimal places do the examples show?
      - The full value is returned. `round` gives a new number and does not change its argument.
      - Round as the last step, and return the rounded value.
  wrong-rounding:
    message: Your code rounds in a way that the exercise does not ask for.
    hints:
      - What does the statement say about rounding?
      - Digits that the tests look at are rounded away, or too many are kept.
      - Round only where the statement says so, and to the number of places that it gives.
  not-vectorised:
    message: Your code does Python-level work for each row or entry, and this exercise asks for operations on whole arrays.
    hints:
      - Which of your steps could be done for all the rows at once?
      - A loop, a comprehension, `map` and `np.vectorize` all visit the items one at a time.
      - Apply the arithmetic to the whole arrays, then reduce with an `axis` argument.
  mutates-input:
    message: Your function changes an argument that the exercise asks you to leave alone.
    hints:
      - What does the caller's array hold after your function returns?
      - '`-=`, `/=`, `out=` and assigning to a slice all write into the array that was passed in.'
      - Build a new array, as `a = a - b` does, or work on a copy.
  forbidden-import:
    message: Your function needs `$name`, which this exercise does not allow.
    hints:
      - What would that library do for you here?
      - The exercise is to write that step yourself, with the libraries that the statement allows.
      - Remove the import, and build the step from NumPy operations.
  hard-coded:
    message: Your code returns the examples' answers without computing them, so any other input fails.
    hints:
      - What should your function return for an input that you have not seen?
      - The hidden tests use other inputs than the examples.
      - Compute the result from the arguments, starting with a single sample.
  return-in-loop:
    message: The `return` on $line is reached in the loop's first round, so the loop never gets to a second.
    hints:
      - How many times does your loop's body run?
      - '`return` ends the function at once, even in the middle of a loop.'
      - Let the loop finish, and return after it, one level of indentation further out.
  list-arithmetic:
    message: A Python list is used $where as though it were an array. Lists do not do arithmetic entry by entry.
    hints:
      - What is the type of each value on that line?
      - '`1 - y` and `y.shape` work on arrays, but `y` is still a list there.'
      - Convert each list with `np.array(..., dtype=float)` before you compute with it.
  scalar-only:
    message: Something $where works on one number only, and it was given many at once.
    hints:
      - What should that line do when it receives several numbers?
      - '`math.exp`, `math.log`, `if`, and the built-in `min` and `max` need a single number.'
      - Use NumPy's counterparts, such as `np.exp`, `np.log`, `np.where` and `np.maximum`.
  no-return:
    message: Your function returns `None`. Does it reach a `return` with the result?
    hints:
      - What does the caller receive when your function ends?
      - Printing a value, or storing it in a variable, does not hand it back.
      - End every path through the function with `return` and the result.
  not-implemented:
    message: The body of `$function` is still a placeholder. Replace it with your own code.
    leftover: '`$function` stops at the `raise NotImplementedError` on $where, so the code after it never runs. Delete that line.'
    variable: '`$function` is still `None`. Set it to your answer.'
  function-missing:
    message: We could not find `$name` at the top level of your code.
    misnamed: We look for `$name`, and your code defines `$found`. The names must match exactly.
    hints:
      - How is the name spelled in the starter code?
      - The tests call that exact name, and it must not be inside a class or another function.
      - Rename it, and start its `def` at the left margin.
  undefined-name:
    message: The name `$name` is used $where, but it has not been defined by then. Each exercise starts from an empty file.
    unset: '`$name` is used $where, but on this input no line has set it by then. Is it set only in a loop or a branch that did not run?'
    module: The name `$name` is used $where, but it was never imported. Add `$statement` at the top.
    attribute: '`$module` has nothing called `$name`, which is used $where.'
    hints:
      - Where does that name get its value?
      - Python knows a name only after an import, an assignment or a `def`, and spelling and case must match.
      - Correct the spelling, or define or import the name before it is used.
  syntax-error:
    message: Python could not read your code $where. The cause is often on that line or the one before it.
    bracket: A bracket $where has no partner.
    indentation: The indentation $where does not line up with the lines around it.
    character: There is a character $where that Python cannot read, perhaps pasted from a document.
    hints:
      - Does every bracket and quote near that line have a partner, and does each `def`, `for` and `if` end with a colon?
      - Python reads the whole file before it runs any of it, and reports where it first got lost.
      - Split the long line into short ones, and indent each block by four spaces.

# These are reported with the id `other`, as is any id of an author's own.
other:
  extra-factor:
    factor: Your result is ours multiplied by the number of samples.
    hints: &counts
      - Where does the number of samples appear in the formula?
      - Your code multiplies or divides by a count once more, or once less, than the formula does.
      - Follow an input of two samples through your code by hand.
  divided-twice:
    factor: Your result is ours divided by the number of samples. Do you divide again after taking a mean?
    hints: *counts
  column-factor:
    factor: Your result is ours multiplied by the number of columns. Should that axis be averaged?
    hints: *counts
  wrong-shape:
    message: Your result does not have the form that the statement asks for.
    difference: $difference
    hints:
      - What shape does the statement ask you to return?
      - The shape is part of the answer, so `(n, 1)` is not `(n,)`, and an array that holds one number is not a number.
      - Print `.shape` after each step, and find the first that surprises you.
  wrong-length:
    message: Your result has more or fewer items than we expected.
    difference: $difference
    hints:
      - Which item or row does one result have that the other lacks?
      - Something is kept that should be left out or merged, or the other way round.
      - Follow that item through your code by hand, and check each condition that it meets against the statement.
  wrong-labels:
    message: Your result has other keys or labels than we expected, or has them in another order.
    difference: $difference
    hints:
      - Which keys or labels should the result have, and does the statement give them an order?
      - Keys and labels are part of the answer, and so is the order of a table's rows and columns.
      - Print them after each step, and find the first step at which they are not what you meant.
  wrong-type:
    message: Your result is another kind of value than the statement asks for.
    difference: $difference
    hints:
      - What kind of value does the statement ask you to return?
      - The kind is part of the answer, so a list that holds one number is not a number, and neither is text.
      - Print the `type` of what you return, and find the step that made it so.
  not-finite:
    together: An edge case gives `nan`, `inf` or a division by zero.
    origin: Your result holds `nan` or `inf`. It first appears on $where, at a step that $cause.
    edge: Ordinary inputs work, but an edge case gives `nan`, `inf` or a division by zero.
    hints:
      - What do the values in that step hold, for the failing input? Is a count or a difference 0?
      - One of your steps divides by zero, or takes a logarithm or a root where it is not defined.
      - Correct the value that reaches that step, or treat the case as the statement describes.
  missing-values:
    together: Your table has a missing value where we expected a number.
    edge: Some inputs work, but on others your table has a missing value where we expected a number.
    hints:
      - What is special about the row that holds `nan`, in the failing input?
      - pandas gives `nan` where the data is missing, where a label has no match, and where there are too few values to compute with.
      - Find the step at which it first appears, and treat that row as the statement describes.
  shape-mismatch:
    message: The matrix product $where joins arrays whose inner dimensions differ.
    hints:
      - What are the shapes on each side of that product?
      - '`A @ B` needs the last dimension of `A` to equal the first of `B`.'
      - Write the shapes beside the formula, then transpose or reorder until they chain.
  wrong-signature:
    message: '`$function` does not take the arguments that the tests pass. Keep the parameters of the starter code.'
  caret-for-power:
    message: In Python, `^` $where is a bitwise operation. A power is written `**`.
  missing-operator:
    message: A number or an array is called like a function $where. Python needs a `*` between factors, as in `y * (1 - p)`.
  forbidden-function:
    message: Your code uses `$name` on $where, and this exercise asks you to write that step yourself.
    hints:
      - What does that function compute, step by step?
      - Calling it under another name, or as a method, is the same as calling it.
      - Build it from the simpler operations that the statement leaves you.
  reduction-for-elementwise:
    message: '`np.max` and `np.min` take their second argument for an axis. Did you mean to compare two values entry by entry?'
    hints:
      - What does `np.max` do with an array, and how many numbers does it give back?
      - It finds the largest entry of one array. It does not compare two things.
      - '`np.maximum` and `np.minimum` compare entry by entry.'
  rows-for-columns:
    message: Your results are right when the matrix of eigenvectors is transposed. Are you taking its rows?
    hints:
      - Where does NumPy put the eigenvector that belongs to `values[i]`?
      - Each eigenvector is a column.
      - Select with `vectors[:, i]`, or transpose first.
  hidden-error:
    message: Your code raises `$error` on $where, and your `except` hides it.
    hints:
      - What do you see when you take the `try` away?
      - An `except` that catches everything also catches your own slips.
      - Remove it, mend the error, and catch only what you expect.
  out-of-time:
    message: Time ran out $where, on a small input. Does every loop there come to an end?
    slow: Your code gives results, but too slowly to finish the tests in time.
    hints:
      - How many times does your innermost loop run, and what makes it stop?
      - Either a loop's condition never changes, or the same work is done again and again.
      - Make each round move towards the end of the loop, and compute only once what does not change.
  broken-graph:
    message: PyTorch found no path for the gradient from your result back to its input.
    in-place: A tensor is changed in place, though autograd needs its old value.
    hints:
      - Which of your steps does autograd record, and which values does it keep for the backward pass?
      - '`.item()`, `.detach()`, `.numpy()` and `torch.tensor(...)` all leave the graph. `+=` and methods that end in `_` overwrite what it kept.'
      - Compute with tensor operations that return new tensors, and update parameters under `torch.no_grad()`.
  module-not-set-up:
    message: Your module is used $where before `nn.Module` has set it up. Does its `__init__` start with `super().__init__()`?
  keeps-state:
    message: Your function's answer depends on the calls that came before it.
    hints:
      - What does your function remember from one call to the next?
      - A global variable, or a list used as a default argument, lives on between calls.
      - Create everything that the function changes inside the function.
