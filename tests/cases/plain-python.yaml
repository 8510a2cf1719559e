# Beginners' wrong programs for the problems in plain-python/. Model-written.
- name: no-last-return
  problem: insertion-point
  code: |
    def position(x, seq):
        for i in range(len(seq)):
            if x <= seq[i]:
                return i
- name: strict-and-no-last-return
  problem: insertion-point
  code: |
    def position(x, seq):
        for i, elem in enumerate(seq):
            if x < elem:
                return i
- name: fails-on-empty
  problem: insertion-point
  code: |
    def position(x, seq):
        if x > seq[-1]:
            return len(seq)
        for i in range(len(seq)):
            if x <= seq[i]:
                return i
- name: loop-variable-after-empty-loop
  problem: insertion-point
  code: |
    def position(x, seq):
        for i, elem in enumerate(seq):
            if x <= elem:
                return i
        return i + 1
- name: strict-and-empty
  problem: insertion-point
  code: |
    def position(x, seq):
        if x < seq[0]:
            return 0
        elif x > seq[-1]:
            return len(seq)
        for i in range(len(seq) - 1):
            if seq[i] < x <= seq[i + 1]:
                return i + 1
- name: else-returns-early
  problem: insertion-point
  code: |
    def position(x, seq):
        for i in range(len(seq)):
            if x <= seq[i]:
                return i
            else:
                return len(seq)
- name: counter-stands-still
  problem: insertion-point
  code: |
    def position(x, seq):
        i = 0
        while i < len(seq):
            if seq[i] >= x:
                return i
        return i
- name: bounds-checked-second
  problem: insertion-point
  code: |
    def position(x, seq):
        i = 0
        while seq[i] < x and i < len(seq):
            i += 1
        return i
- name: no-bounds-check
  problem: insertion-point
  code: |
    def position(x, seq):
        count = 0
        while x > seq[count]:
            count = count + 1
        return count
- name: no-break
  problem: insertion-point
  code: |
    def position(x, seq):
        pos = len(seq)
        for i in range(len(seq)):
            if x <= seq[i]:
                pos = i
        return pos
- name: item-for-index
  problem: insertion-point
  code: |
    def position(x, seq):
        for i in seq:
            if x <= seq[i]:
                return i
        return len(seq)
- name: compares-with-index
  problem: insertion-point
  code: |
    def position(x, seq):
        for i in range(len(seq)):
            if x <= i:
                return i
        return len(seq) - 1
- name: empty-gives-none
  problem: insertion-point
  code: |
    def position(x, seq):
        if seq == []:
            return None
        for i in range(len(seq)):
            if x < seq[i]:
                return i
            elif x == seq[i]:
                return i
            elif i == len(seq) - 1:
                return i
- name: bisection-never-ends
  problem: insertion-point
  code: |
    def position(x, seq):
        low, high = 0, len(seq)
        while low < high:
            mid = (low + high) / 2
            if seq[mid] < x:
                low = mid
            else:
                high = mid
        return low
- name: recursion-forgets-return
  problem: insertion-point
  code: |
    def position(x, seq):
        if not seq or x <= seq[0]:
            return 0
        else:
            1 + position(x, seq[1:])
- name: append-assigned
  problem: first-of-each
  code: |
    def distinct(lst):
        new = []
        for i in lst:
            if i not in new:
                new = new.append(i)
        return new
- name: return-in-loop
  problem: first-of-each
  code: |
    def distinct(lst):
        new = []
        for i in lst:
            if i not in new:
                new.append(i)
            return new
- name: looks-in-wrong-list
  problem: first-of-each
  code: |
    def distinct(lst):
        result = []
        for i in lst:
            if i not in lst:
                result.append(i)
        return lst
- name: adds-number-to-list
  problem: first-of-each
  code: |
    def distinct(lst):
        out = []
        for x in lst:
            if x not in out:
                out += x
        return out
- name: removes-while-iterating
  problem: first-of-each
  code: |
    def distinct(lst):
        for i in lst:
            if lst.count(i) > 1:
                lst.remove(i)
        return lst
- name: reversed-and-removes-while-iterating
  problem: first-of-each
  code: |
    def distinct(lst):
        lst.reverse()
        for i in lst:
            if lst.count(i) > 1:
                lst.remove(i)
        lst.reverse()
        return lst
- name: starts-from-first-item
  problem: first-of-each
  code: |
    def distinct(lst):
        new = [lst[0]]
        for i in range(1, len(lst)):
            if lst[i] in new:
                continue
            new.append(lst[i])
        return new
- name: set-loses-order
  problem: first-of-each
  code: |
    def distinct(lst):
        return list(set(lst))
- name: square-brackets-for-call
  problem: first-of-each
  code: |
    def distinct(lst):
        kept = []
        for item in lst:
            if item not in kept:
                kept.append[item]
- name: misspelt
  problem: first-of-each
  code: |
    def distinct(lst):
        new_lst = []
        for i in lst:
            if i not in newlst:
                newlst.append(i)
        return newlst
- name: skips-after-pop
  problem: first-of-each
  code: |
    def distinct(lst):
        i = 0
        while i < len(lst):
            if lst[i] in lst[:i]:
                lst.pop(i)
            i += 1
        return lst
- name: shared-list
  problem: first-of-each
  code: |
    seen = []
    def distinct(lst):
        for i in lst:
            if i not in seen:
                seen.append(i)
        return seen
- name: keeps-last
  problem: first-of-each
  code: |
    def distinct(lst):
        result = []
        for i in range(len(lst)):
            if lst[i] not in lst[i + 1:]:
                result.append(lst[i])
        return result
- name: return-outside
  problem: first-of-each
  code: |
    def distinct(lst):
        result = []
        for i in lst:
            if i not in result:
                result.append(i)
    return result
- name: returns-sort
  problem: oldest-first
  code: |
    def by_age(people):
        return people.sort(key=lambda x: x[1], reverse=True)
- name: returns-sort-ascending
  problem: oldest-first
  code: |
    def by_age(people):
        return people.sort(key=lambda x: x[1])
- name: no-key
  problem: oldest-first
  code: |
    def by_age(people):
        people.sort()
        people.reverse()
        return people
- name: prints
  problem: oldest-first
  code: |
    def by_age(people):
        result = []
        while people:
            oldest = people[0]
            for p in people:
                if p[1] > oldest[1]:
                    oldest = p
            people.remove(oldest)
            result.append(oldest)
        print(result)
- name: compares-whole-pairs
  problem: oldest-first
  code: |
    def by_age(people):
        result = []
        while people:
            oldest = people[0]
            for p in people:
                if p > oldest:
                    oldest = p
            people.remove(oldest)
            result.append(oldest)
        return result
- name: removal-inside-search
  problem: oldest-first
  code: |
    def by_age(people):
        result = []
        while people:
            oldest = people[0]
            for p in people:
                if p[1] > oldest[1]:
                    oldest = p
                people.remove(oldest)
                result.append(oldest)
        return result
- name: never-removes
  problem: oldest-first
  code: |
    def by_age(people):
        result = []
        while len(people) > 0:
            oldest = max(people, key=lambda p: p[1])
            result.append(oldest)
        return result
- name: one-pass-of-bubbles
  problem: oldest-first
  code: |
    def by_age(people):
        for i in range(len(people) - 1):
            if people[i][1] < people[i + 1][1]:
                people[i], people[i + 1] = people[i + 1], people[i]
        return people
- name: swap-loses-one
  problem: oldest-first
  code: |
    def by_age(people):
        for i in range(len(people)):
            for j in range(len(people) - 1):
                if people[j][1] < people[j + 1][1]:
                    people[j] = people[j + 1]
                    people[j + 1] = people[j]
        return people
- name: loops-over-what-it-shrinks
  problem: oldest-first
  code: |
    def by_age(people):
        result = []
        for _ in people:
            oldest = max(people, key=lambda p: p[1])
            result.append(oldest)
            people.remove(oldest)
        return result
- name: template-name
  problem: oldest-first
  code: |
    def by_age(people):
        sort = []
        while a:
            biggest = a[0]
            for element in a:
                if element[1] < biggest[1]:
                    biggest = element
            a.remove(biggest)
            sort.append(biggest)
        return sort
- name: oldest-not-reset
  problem: oldest-first
  code: |
    def by_age(people):
        result = []
        oldest = people[0]
        while people:
            for p in people:
                if p[1] > oldest[1]:
                    oldest = p
            people.remove(oldest)
            result.append(oldest)
        return result
- name: one-too-many
  problem: largest
  code: |
    def largest(lst, k):
        out = []
        while len(out) <= k:
            out.append(max(lst))
            lst.remove(max(lst))
        return out
- name: ignores-k
  problem: largest
  code: |
    def largest(lst, k):
        out = []
        while lst:
            big = max(lst)
            lst.remove(big)
            out.append(big)
        return out
- name: best-starts-at-nought
  problem: largest
  code: |
    def largest(lst, k):
        out = []
        for i in range(k):
            big = 0
            for x in lst:
                if x > big:
                    big = x
            out.append(big)
            lst.remove(big)
        return out
- name: k-never-falls
  problem: largest
  code: |
    def largest(lst, k):
        out = []
        while k > 0:
            out.append(max(lst))
            lst.remove(max(lst))
        return out
- name: sorted-discarded
  problem: largest
  code: |
    def largest(lst, k):
        sorted(lst)
        return lst[:k]
- name: pops-a-value
  problem: largest
  code: |
    def largest(lst, k):
        out = []
        for i in range(k):
            out = out.append(lst.pop(max(lst)))
        return out
- name: minus-nought
  problem: largest
  code: |
    def largest(lst, k):
        lst.sort()
        return lst[-k:][::-1]
- name: checks-length-too-late
  problem: largest
  code: |
    def largest(lst, k):
        out = []
        while lst:
            big = max(lst)
            lst.remove(big)
            out.append(big)
            if len(out) == k:
                break
        return out
- name: example-size
  problem: largest
  code: |
    def largest(lst, k):
        lst = lst.sort(reverse=True)
        return lst[:3]
