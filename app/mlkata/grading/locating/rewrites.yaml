# The small edits that the search tries, under the kind of change that each is.
#
#     pattern -> replacement: cost
#
# Both sides are Python, an expression or a statement. `<->` goes both ways, and `;;` sets
# several replacements apart.
# Cheaper edits are tried first: 0 is an everyday slip, and 4 is far-fetched.
#
# These letters stand for any expression whose value, on the failing input, is
#
#     a b c d   anything          x y   a number or an array     s   one number
#     u v       an array          M     an array of 2 or more dimensions
#     n m       a whole number    L     a list, tuple or string  K   any container
#     t         a truth value     D     a Series or a DataFrame  T   a tensor
#     O         an object, such as a model
#
# A letter that is only in the replacement is tried with each variable of that kind. So are
#
#     N   a size, such as len(X)     C   a number that the solution works with
#     E   a tiny such number         f   one of the learner's own functions
#     P   the number of places to which the problem rounds
#
# `np` is NumPy under the learner's name for it, or PyTorch where the value is a tensor.
# No replacement is a bare constant: an edit mends a computation, and never stands in for one.

operator:
  a + b <-> a - b: 0.5
  a * b <-> a / b: 1
  u * v <-> u @ v: 0.5
  a / b <-> a // b: 1
  a * b <-> a ** b: 1.5
  a + b <-> a * b: 2
  a - b <-> a / b: 2.5
  a ^ b -> a ** b: 0
  a % b <-> a // b: 1.5
  a & b <-> a | b: 0.5
  a and b <-> a or b: 0.5
  u and v -> u & v: 0
  u or v -> u | v: 0
  u * v -> np.outer(u, v): 1.5
  u @ v -> np.outer(u, v): 1.5
  np.dot(a, b) -> a * b ;; np.outer(a, b): 1.5
  a.dot(b) -> a * b ;; np.outer(a, b): 1.5
  a += b <-> a -= b: 0.5
  a *= b <-> a /= b: 1.5
  a += b <-> a *= b: 1.5
  a = b -> a += b: 1
  a = b -> a -= b ;; a *= b: 2
  a += b -> a = b: 1.5
  a -= b -> a = b: 2
  a == b -> a = b: 0

comparison:
  a < b <-> a <= b: 0
  a > b <-> a >= b: 0
  a < b <-> a > b: 0.5
  a <= b <-> a >= b: 0.5
  a < b <-> a >= b: 0.7
  a > b <-> a <= b: 0.7
  a == b <-> a != b: 0.7
  a == b <-> a <= b: 1.2
  a == b <-> a >= b: 1.2
  a == b <-> a < b: 1.7
  a == b <-> a > b: 1.7
  a != b <-> a < b: 1.7
  a != b <-> a > b: 1.7
  a in b <-> a not in b: 0.5
  a is b -> a == b: 0.5
  a is not b -> a != b: 0.5
  a == K -> a in K: 1.5
  a != K -> a not in K: 1.5
  a != b -> a not in L: 2.7
  a < b < c -> a <= b < c ;; a < b <= c ;; a <= b <= c: 0.5
  a <= b <= c -> a <= b < c ;; a < b <= c ;; a < b < c: 0.5
  a <= b < c -> a < b <= c ;; a <= b <= c ;; a < b < c: 0.5
  a < b <= c -> a <= b < c ;; a <= b <= c ;; a < b < c: 0.5

condition:
  not a -> a: 1
  ~a -> a: 1
  t -> not t: 2
  a and b -> a ;; b: 1.5
  a or b -> a ;; b: 1.5
  a & b -> a ;; b: 2
  a and b -> b and a: 1.5
  a or b -> b or a: 2
  a == b or c -> a == b or a == c: 0.5
  not a -> a is None: 1.5
  u == v -> (u == 1) & (v == 1): 2.5
  K == [] -> not K ;; len(K) == 0: 0.7
  K == () -> not K ;; len(K) == 0: 0.7
  K == None -> not K: 0.7
  K is None -> not K: 1
  K != [] -> len(K) > 0: 0.7
  D != np.nan -> D.notna(): 0.5
  D == np.nan -> D.isna(): 0.5
  D != float(a) -> D.notna(): 0.5
  D == None -> D.isna(): 0.5
  D != None -> D.notna(): 0.5
  not D -> ~D: 0
  t -> n < len(K) and t: 2.7
  t -> K and t ;; not K or t: 2.7

sign:
  -a -> a: 0.5
  x -> -x: 1.2
  x -> 1 - x: 2
  1 - x -> x: 1.2
  x -> abs(x): 2.2

order:
  a - b -> b - a: 0.5
  a / b -> b / a: 1.2
  a @ b -> b @ a: 1
  a ** b -> b ** a: 2
  a // b -> b // a: 2
  a % b -> b % a: 2
  L + b -> b + L: 1
  a if b else c -> c if b else a: 1
  L -> L[::-1]: 2
  u -> u[::-1]: 2.2
  M -> M[:, ::-1] ;; M[::-1, ::-1]: 3
  L.insert(0, a) <-> L.append(a): 1.2
  L.pop() <-> L.pop(0): 1
  L -> sorted(L): 2.5

brackets:
  a + b / c <-> (a + b) / c: 0.7
  a - b / c <-> (a - b) / c: 0.7
  a + b // c <-> (a + b) // c: 0.7
  a - b // c <-> (a - b) // c: 0.7
  a + b * c <-> (a + b) * c: 1
  a - b * c <-> (a - b) * c: 1
  a * b + c <-> a * (b + c): 0.7
  a * b - c <-> a * (b - c): 0.7
  a / b + c <-> a / (b + c): 0.7
  a / b - c <-> a / (b - c): 0.7
  a / b * c <-> a / (b * c): 0.7
  a - b + c <-> a - (b + c): 1
  a - b - c <-> a - (b - c): 1
  a ** b / c <-> a ** (b / c): 1
  a ** b - c <-> a ** (b - c): 1
  a * b ** c -> (a * b) ** c: 1.2
  (a * b) ** c -> a * b ** c: 1.2
  a - b ** c <-> (a - b) ** c: 1
  a + b ** c <-> (a + b) ** c: 1.2
  a ** c - b ** c <-> (a - b) ** c: 1
  -a + b <-> -(a + b): 0.7
  -a - b <-> -(a - b): 0.7
  -a * b + c -> -(a * b + c): 0.7
  (a + b) / c -> a / c + b: 1
  (a - b) / c -> a / c - b: 1
  a / c + b -> (a + b) / c: 1
  a * b ** c - d -> a * b ** (c - d): 1
  a * b + c + d -> a * (b + c + d): 1.5

off-by-one:
  n + 1 -> n: 0.5
  n - 1 -> n: 0.5
  n -> n + 1 ;; n - 1: 1.2
  u -> u + 1 ;; u - 1: 2.7
  s -> s + 1 ;; s - 1: 2.7
  range(a) -> range(1, a) ;; range(1, a + 1): 1.2
  range(a, b) -> range(b): 1
  range(1, a + 1) -> range(a): 1
  enumerate(a) -> enumerate(a, 1): 1.5

index:
  M[a] <-> M[:, a]: 1
  M[a] -> M[:, a].T ;; M[np.arange(len(a)), a]: 1.7
  M[:, a] -> M[np.arange(len(a)), a] ;; M[:, a].T: 1
  M[a, :] <-> M[:, a]: 1
  a[b][c] -> a[c][b]: 1.5
  a[:b] <-> a[b:]: 1.5
  a[:b] <-> a[-b:]: 1.2
  a[b:] <-> a[-b:]: 1.5
  a[b:c] -> a[:c] ;; a[b:] ;; a[b:b + c]: 1.5
  a[b:c + b] -> a[:c]: 1
  a[b] -> a[:b]: 2
  D[a] -> D.iloc[a] ;; D.loc[a]: 2.2
  D[[a]] -> D[a]: 1
  O[[a]] -> O[a]: 1
  a.predict_proba(b) -> a.predict_proba(b)[:, 1]: 1
  a.predict(b) -> a.predict_proba(b)[:, 1]: 1.5
  a[b] -> a: 2
  a[b] -> b: 2
  K -> K[0] ;; K[1] ;; K[-1]: 2.7
  K -> K[:n] ;; K[n]: 2.7
  K -> K[1:] ;; K[:-1]: 3
  n -> K[n]: 2.5
  u -> v[u]: 3
  n -> L.index(n): 3.2
  u -> u[u > 0] ;; u[v]: 3.2
  range(K) -> range(len(K)): 0
  range(len(a)) -> a: 2
  L -> range(len(L)): 2.5
  n -> range(n): 3
  L.remove(a) -> L.pop(a): 1.2
  L.pop(a) -> L.remove(a): 1.2
  a(b) -> a[b]: 3
  a[b] -> a(b): 2
  -n -> -n or None: 2
  L < K -> L[0] < K[0] ;; L[1] < K[1] ;; L[1] > K[1]: 1.5
  L > K -> L[0] > K[0] ;; L[1] > K[1] ;; L[1] < K[1]: 1.5
  L <= K -> L[0] <= K[0] ;; L[1] <= K[1]: 1.5
  L >= K -> L[0] >= K[0] ;; L[1] >= K[1]: 1.5

shape:
  M -> M.T: 1.5
  M.T -> M: 0.7
  u -> u[:, None]: 2
  M -> M.ravel(): 2.7
  u -> u[None]: 3.2
  M.reshape(a, b) -> M.reshape(b, a).T: 2
  u @ v -> v.T @ u ;; v @ u.T: 2.2
  M + s -> M + s * np.eye(len(M)): 2
  T -> T.squeeze(-1) ;; T.unsqueeze(-1): 2.4
  T -> T.flatten(1): 3
  a -> [a]: 3.2
  "[a] -> a": 2
  "[] -> [x]": 2
  L + a -> L + [a]: 1.5
  L += a -> L += [a] ;; L += (a,): 1

type:
  u.copy() -> u.astype(float): 1.5
  u -> u.astype(float): 2.7
  u -> u.astype(int): 3.2
  s -> int(s): 2.7
  L -> np.array(L): 2.5
  K -> list(K): 2.7
  a.values -> a: 1
  a.Series(b.values) -> b: 0.7
  D -> D.astype(int) ;; D.astype(float) ;; D.to_frame() ;; D.tolist(): 2.7
  T -> T.item() ;; T.float() ;; T.long(): 2.5
  s -> round(s, P): 1
  u -> np.round(u, P): 1

copy:
  u -> u.copy(): 2.5
  L -> L[:]: 1.7
  u += b -> u = u + b: 1
  u -= b -> u = u - b: 1
  u *= b -> u = u * b: 1
  u /= b -> u = u / b: 1
  a = a + b -> a += b: 2.5
  a = a - b -> a -= b: 2.5
  "[a] * b -> [a for _ in range(b)]": 1.5
  u[a] += b -> np.add.at(u, a, b): 1.5
  u[a, b] += c -> np.add.at(u, (a, b), c): 1.4
  D -> D.copy(): 2.2
  T -> T.detach(): 2
  T -> T.clone(): 2.5

missing-step:
  x -> x ** 2: 2.2
  x -> 2 * x ;; x / 2: 2.2
  x -> np.sqrt(x) ;; np.exp(x) ;; np.log(x) ;; np.tanh(x): 2.5
  s -> s ** 0.5: 2.7
  x -> 1 / (1 + np.exp(-x)): 2.7
  x -> 1 / x: 3
  x -> f(x): 2
  x -> x / N: 2
  x -> x * N: 3
  x -> x / np.sqrt(N) ;; x / (N - 1): 3.2
  x -> x * y ;; x / y ;; x + y ;; x - y: 3.2
  x -> x / (1 - s) ;; x * (1 - y): 3.7
  x -> x + s * y ;; x - s * y: 4.5
  x -> x * y * (1 - y): 4
  x -> x / np.log(2): 3.7
  x -> x * C: 3.7
  x -> x + E: 2
  x -> np.clip(x, E, 1 - E): 2.2
  x -> np.maximum(x, E): 3
  u -> np.maximum(u, 0): 2.7
  s -> max(s, 0) ;; max(s, 1): 3
  n -> min(n, N) ;; min(n, N - 1): 3.5
  u -> u.sum() ;; u.mean(): 2.5
  M -> M.sum(axis=0) ;; M.mean(axis=0) ;; M.sum(axis=1): 2.7
  u -> u - u.mean(axis=0): 2.7
  u -> u - u.max(): 2.7
  M -> M - M.max(axis=-1, keepdims=True): 2.7
  u -> u / u.sum(): 3
  M -> M / M.sum(axis=-1, keepdims=True): 3
  u -> 2 * u - 1: 3.2
  D -> D.reset_index(drop=True) ;; D.reset_index() ;; D.sort_index(): 1.7
  D -> D.dropna() ;; D.fillna(0): 2
  D -> D.ffill() ;; D.shift() ;; D.drop_duplicates() ;; D.sort_values() ;; D.cumsum(): 2.3
  T -> T.relu() ;; T.sigmoid() ;; T.softmax(-1) ;; T.log_softmax(-1) ;; T.argmax(-1): 2.7
  O -> O.predict(u) ;; O.transform(u) ;; O.sum() ;; O.mean(): 2.7
  K -> len(K): 3
  L -> L + K ;; set(L): 3

missing-case:
  a / s -> a / s if s else 0.0: 2
  T * u -> np.where(u, T, 0): 1.5
  u -> np.where(u == 0, 1, u): 3.2

extra-step:
  a + b -> a ;; b: 1.7
  a - b -> a: 1.7
  a * b -> a ;; b: 1.7
  a / b -> a: 1.5
  a // b -> a: 2.2
  a ** b -> a: 1.7
  a if b else c -> a ;; c: 2.2

function:
  len(u) <-> u.size: 1.2
  len(M) -> M.shape[1] ;; M.shape[-1]: 1.2
  M.size -> M.shape[1]: 1.5
  u.shape[a] -> u.size: 1.7
  max(a, b) -> np.maximum(a, b): 1.5
  min(a, b) -> np.minimum(a, b): 1.5
  a.sort() -> sorted(a): 1
  a.sort(reverse=b) -> sorted(a, reverse=b): 1
  a.sort(key=b) -> sorted(a, key=b): 1
  a.sort(key=b, reverse=c) -> sorted(a, key=b, reverse=c): 1
  a.reverse() -> a[::-1]: 1
  a.append(b) -> a + [b]: 2
  np.log(np.sigmoid(T)) -> np.nn.functional.logsigmoid(T): 1
  np.log(np.softmax(T, dim=a)) -> np.log_softmax(T, dim=a): 1
  D.fillna(a) -> D.dropna() ;; D.ffill(): 1.5
  D.dropna() -> D.fillna(0): 1.5
  D.fillna(method=a) -> D.ffill() ;; D.bfill(): 0.5
  list(set(a)) -> list(dict.fromkeys(a)): 1.5
  set(a) -> list(dict.fromkeys(a)): 2

result:
  print(a) -> return a: 0.2
  return print(a) -> return a: 0.2
  a.append(b) -> a += (b,): 2.5
