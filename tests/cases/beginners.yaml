# Beginners' wrong programs for the problems in beginners/. Model-written and model-labelled.
- name: search-position-missing-last-return
  problem: search-position
  mistakes: [missing last return]
  lines: [4]
  code: |
    def search(x, seq):
        for i in range(len(seq)):
            if x <= seq[i]:
                return i
  fixed: |
    def search(x, seq):
        for i in range(len(seq)):
            if x <= seq[i]:
                return i
        return len(seq)
- name: search-position-lt-for-le
  problem: search-position
  mistakes: [< for <=]
  lines: [3]
  code: |
    def search(x, seq):
        for i, elem in enumerate(seq):
            if x < elem:
                return i
        return len(seq)
  fixed: |
    def search(x, seq):
        for i, elem in enumerate(seq):
            if x <= elem:
                return i
        return len(seq)
- name: search-position-empty-input
  problem: search-position
  mistakes: [empty input]
  lines: [1, 2]
  code: |
    def search(x, seq):
        if x > seq[-1]:
            return len(seq)
        else:
            for i in range(0, len(seq)):
                if seq[i] >= x:
                    return i
  fixed: |
    def search(x, seq):
        if len(seq) == 0:
            return 0
        if x > seq[-1]:
            return len(seq)
        else:
            for i in range(0, len(seq)):
                if seq[i] >= x:
                    return i
- name: search-position-loop-variable-used-after-an-empty-loop
  problem: search-position
  mistakes: [loop variable used after an empty loop]
  lines: [2, 5]
  code: |
    def search(x, seq):
        for i, e in enumerate(seq):
            if x <= e:
                return i
        return i + 1
  fixed: |
    def search(x, seq):
        for i, e in enumerate(seq):
            if x <= e:
                return i
        return len(seq)
- name: search-position-else-returns-in-the-first-round
  problem: search-position
  mistakes: [else returns in the first round]
  lines: [5, 6]
  code: |
    def search(x, seq):
        for i in range(len(seq)):
            if seq[i] >= x:
                return i
            else:
                return len(seq)
  fixed: |
    def search(x, seq):
        for i in range(len(seq)):
            if seq[i] >= x:
                return i
        return len(seq)
- name: search-position-endless-loop
  problem: search-position
  mistakes: [endless loop]
  lines: [3, 5, 6]
  code: |
    def search(x, seq):
        pos = 0
        while pos < len(seq):
            if x <= seq[pos]:
                break
        return pos
  fixed: |
    def search(x, seq):
        pos = 0
        while pos < len(seq):
            if x <= seq[pos]:
                break
            pos = pos + 1
        return pos
- name: search-position-index-read-before-the-bound-is-checked
  problem: search-position
  mistakes: [index read before the bound is checked]
  lines: [3]
  code: |
    def search(x, seq):
        n = 0
        while seq[n] < x and n < len(seq):
            n += 1
        return n
  fixed: |
    def search(x, seq):
        n = 0
        while n < len(seq) and seq[n] < x:
            n += 1
        return n
- name: search-position-x-x-append
  problem: search-position
  mistakes: [x = x.append(...)]
  lines: [3]
  code: |
    def search(x, seq):
        new = list(seq)
        new = new.append(x)
        new.sort()
        return new.index(x)
  fixed: |
    def search(x, seq):
        new = list(seq)
        new.append(x)
        new.sort()
        return new.index(x)
- name: search-position-sorteds-result-thrown-away
  problem: search-position
  mistakes: [sorted's result thrown away]
  lines: [3]
  code: |
    def search(x, seq):
        lst = seq + [x]
        sorted(lst)
        for i in range(len(lst)):
            if lst[i] == x:
                return i
  fixed: |
    def search(x, seq):
        lst = seq + [x]
        lst = sorted(lst)
        for i in range(len(lst)):
            if lst[i] == x:
                return i
- name: search-position-counts-equal-values-too
  problem: search-position
  mistakes: [counts equal values too]
  lines: [4]
  code: |
    def search(x, seq):
        count = 0
        for number in seq:
            if number <= x:
                count = count + 1
        return count
  fixed: |
    def search(x, seq):
        count = 0
        for number in seq:
            if number < x:
                count = count + 1
        return count
- name: search-position-wrong-name
  problem: search-position
  mistakes: [wrong name]
  lines: [6]
  code: |
    def search(x, seq):
        position = 0
        for item in seq:
            if x > item:
                position += 1
        return postion
  fixed: |
    def search(x, seq):
        position = 0
        for item in seq:
            if x > item:
                position += 1
        return position
- name: search-position-returns-the-value-not-its-position
  problem: search-position
  mistakes: ['returns the value, not its position']
  lines: [6]
  code: |
    def search(x, seq):
        if seq == []:
            return 0
        for i in seq:
            if i >= x:
                return i
        return len(seq)
  fixed: |
    def search(x, seq):
        if seq == []:
            return 0
        for i in seq:
            if i >= x:
                return seq.index(i)
        return len(seq)
- name: search-position-binary-search-never-ends
  problem: search-position
  mistakes: [binary search never ends]
  lines: [7]
  code: |
    def search(x, seq):
        low = 0
        high = len(seq)
        while low < high:
            mid = (low + high) // 2
            if seq[mid] < x:
                low = mid
            else:
                high = mid
        return low
  fixed: |
    def search(x, seq):
        low = 0
        high = len(seq)
        while low < high:
            mid = (low + high) // 2
            if seq[mid] < x:
                low = mid + 1
            else:
                high = mid
        return low
- name: search-position-true-division-for-an-index-upper-bound
  problem: search-position
  mistakes: [true division for an index, upper bound one short]
  lines: [3, 5]
  code: |
    def search(x, seq):
        left = 0
        right = len(seq) - 1
        while left < right:
            middle = (left + right) / 2
            if x <= seq[middle]:
                right = middle
            else:
                left = middle + 1
        return left
  fixed: |
    def search(x, seq):
        left = 0
        right = len(seq)
        while left < right:
            middle = (left + right) // 2
            if x <= seq[middle]:
                right = middle
            else:
                left = middle + 1
        return left
- name: search-position-recursions-result-not-returned
  problem: search-position
  mistakes: [recursion's result not returned]
  lines: [7]
  code: |
    def search(x, seq):
        if not seq:
            return 0
        elif x <= seq[0]:
            return 0
        else:
            1 + search(x, seq[1:])
  fixed: |
    def search(x, seq):
        if not seq:
            return 0
        elif x <= seq[0]:
            return 0
        else:
            return 1 + search(x, seq[1:])
- name: search-position-empty-input-strict-on-both-sides
  problem: search-position
  mistakes: [empty input, strict on both sides]
  lines: [2, 7]
  code: |
    def search(x, seq):
        if x <= seq[0]:
            return 0
        elif x > seq[len(seq) - 1]:
            return len(seq)
        for i in range(len(seq) - 1):
            if seq[i] < x and x < seq[i + 1]:
                return i + 1
  fixed: |
    def search(x, seq):
        if len(seq) == 0 or x <= seq[0]:
            return 0
        elif x > seq[len(seq) - 1]:
            return len(seq)
        for i in range(len(seq) - 1):
            if seq[i] < x and x <= seq[i + 1]:
                return i + 1
- name: search-position-lt-for-le-missing-last-return
  problem: search-position
  mistakes: [< for <=, missing last return]
  lines: [4, 6]
  code: |
    def search(x, seq):
        counter = 0
        for a in seq:
            if x < a:
                return counter
            counter += 1
  fixed: |
    def search(x, seq):
        counter = 0
        for a in seq:
            if x <= a:
                return counter
            counter += 1
        return counter
- name: search-position-missing-break
  problem: search-position
  mistakes: [missing break]
  lines: [4, 5, 6]
  code: |
    def search(x, seq):
        answer = len(seq)
        for i in range(len(seq)):
            if x <= seq[i]:
                answer = i
        return answer
  fixed: |
    def search(x, seq):
        answer = len(seq)
        for i in range(len(seq)):
            if x <= seq[i]:
                answer = i
                break
        return answer
- name: search-position-last-element-never-looked-at
  problem: search-position
  mistakes: [last element never looked at]
  lines: [2]
  code: |
    def search(x, seq):
        for i in range(0, len(seq) - 1):
            if x > seq[i]:
                continue
            else:
                return i
        return len(seq)
  fixed: |
    def search(x, seq):
        for i in range(0, len(seq)):
            if x > seq[i]:
                continue
            else:
                return i
        return len(seq)
- name: search-position-prints-in-place-of-returning
  problem: search-position
  mistakes: [prints in place of returning]
  lines: [6]
  code: |
    def search(x, seq):
        smaller = []
        for s in seq:
            if s < x:
                smaller.append(s)
        print(len(smaller))
  fixed: |
    def search(x, seq):
        smaller = []
        for s in seq:
            if s < x:
                smaller.append(s)
        return len(smaller)
- name: search-position-empty-list-compared-with-a-tuple
  problem: search-position
  mistakes: [empty list compared with a tuple]
  lines: [2, 4]
  code: |
    def search(x, seq):
        if seq == ():
            return 0
        if x > max(seq):
            return len(seq)
        i = 0
        while x > seq[i]:
            i = i + 1
        return i
  fixed: |
    def search(x, seq):
        if seq == []:
            return 0
        if x > max(seq):
            return len(seq)
        i = 0
        while x > seq[i]:
            i = i + 1
        return i
- name: search-position-misconceived-looks-only-for-an-equal-value
  problem: search-position
  mistakes: ['misconceived: looks only for an equal value']
  lines: [2, 3, 4, 5]
  code: |
    def search(x, seq):
        if x in seq:
            return seq.index(x)
        else:
            return len(seq)
  fixed: |
    def search(x, seq):
        for i in range(len(seq)):
            if seq[i] >= x:
                return i
        return len(seq)
- name: search-position-misconceived-position-of-the-nearest-value
  problem: search-position
  mistakes: ['misconceived: position of the nearest value']
  lines: [6, 7, 8]
  code: |
    def search(x, seq):
        if len(seq) == 0:
            return 0
        gaps = []
        for v in seq:
            gaps.append(abs(v - x))
        best = gaps.index(min(gaps))
        return best
  fixed: |
    def search(x, seq):
        if len(seq) == 0:
            return 0
        gaps = []
        for v in seq:
            gaps.append(abs(v - x))
        best = gaps.index(min(gaps))
        if seq[best] < x:
            return best + seq.count(seq[best])
        return best
- name: search-position-return-indented-into-the-loop
  problem: search-position
  mistakes: [return indented into the loop]
  lines: [6]
  code: |
    def search(x, seq):
        index = 0
        for value in seq:
            if value < x:
                index += 1
            return index
  fixed: |
    def search(x, seq):
        index = 0
        for value in seq:
            if value < x:
                index += 1
        return index
- name: search-position-backward-walk-stops-one-early
  problem: search-position
  mistakes: [backward walk stops one early]
  lines: [3]
  code: |
    def search(x, seq):
        i = len(seq)
        while i > 1 and seq[i - 1] >= x:
            i -= 1
        return i
  fixed: |
    def search(x, seq):
        i = len(seq)
        while i > 0 and seq[i - 1] >= x:
            i -= 1
        return i
- name: remove-duplicates-x-x-append
  problem: remove-duplicates
  mistakes: [x = x.append(...)]
  lines: [5]
  code: |
    def remove_extras(lst):
        new_lst = []
        for i in lst:
            if i not in new_lst:
                new_lst = new_lst.append(i)
        return new_lst
  fixed: |
    def remove_extras(lst):
        new_lst = []
        for i in lst:
            if i not in new_lst:
                new_lst.append(i)
        return new_lst
- name: remove-duplicates-missing-last-return
  problem: remove-duplicates
  mistakes: [missing last return]
  lines: [7]
  code: |
    def remove_extras(lst):
        result = []
        for ele in lst:
            if ele in result:
                continue
            else:
                result += [ele]
  fixed: |
    def remove_extras(lst):
        result = []
        for ele in lst:
            if ele in result:
                continue
            else:
                result += [ele]
        return result
- name: remove-duplicates-tests-membership-in-the-input
  problem: remove-duplicates
  mistakes: [tests membership in the input]
  lines: [4]
  code: |
    def remove_extras(lst):
        output = []
        for x in lst:
            if x not in lst:
                output.append(x)
        return output
  fixed: |
    def remove_extras(lst):
        output = []
        for x in lst:
            if x not in output:
                output.append(x)
        return output
- name: remove-duplicates-returns-the-input
  problem: remove-duplicates
  mistakes: [returns the input]
  lines: [6]
  code: |
    def remove_extras(lst):
        a = []
        for i in range(len(lst)):
            if a.count(lst[i]) == 0:
                a.append(lst[i])
        return lst
  fixed: |
    def remove_extras(lst):
        a = []
        for i in range(len(lst)):
            if a.count(lst[i]) == 0:
                a.append(lst[i])
        return a
- name: remove-duplicates-empty-input
  problem: remove-duplicates
  mistakes: [empty input]
  lines: [1, 2]
  code: |
    def remove_extras(lst):
        new = [lst[0]]
        for i in range(1, len(lst)):
            if lst[i] not in new:
                new.append(lst[i])
        return new
  fixed: |
    def remove_extras(lst):
        if lst == []:
            return []
        new = [lst[0]]
        for i in range(1, len(lst)):
            if lst[i] not in new:
                new.append(lst[i])
        return new
- name: remove-duplicates-return-indented-into-the-loop
  problem: remove-duplicates
  mistakes: [return indented into the loop]
  lines: [6]
  code: |
    def remove_extras(lst):
        seen = []
        for item in lst:
            if not item in seen:
                seen.append(item)
            return seen
  fixed: |
    def remove_extras(lst):
        seen = []
        for item in lst:
            if not item in seen:
                seen.append(item)
        return seen
- name: remove-duplicates-removing-while-iterating
  problem: remove-duplicates
  mistakes: [removing while iterating]
  lines: [3, 5]
  code: |
    def remove_extras(lst):
        lst.reverse()
        for x in lst:
            if lst.count(x) > 1:
                lst.remove(x)
        lst.reverse()
        return lst
  fixed: |
    def remove_extras(lst):
        lst.reverse()
        for x in lst[:]:
            if lst.count(x) > 1:
                lst.remove(x)
        lst.reverse()
        return lst
- name: remove-duplicates-removing-while-iterating-removes-the-first-occurrence
  problem: remove-duplicates
  mistakes: [removing while iterating, removes the first occurrence]
  lines: [1, 2, 4, 5]
  code: |
    def remove_extras(lst):
        for i in lst:
            if lst.count(i) > 1:
                lst.remove(i)
        return lst
  fixed: |
    def remove_extras(lst):
        lst.reverse()
        for i in lst.copy():
            if lst.count(i) > 1:
                lst.remove(i)
        return lst[::-1]
- name: remove-duplicates-misconceived-a-set-loses-the-order
  problem: remove-duplicates
  mistakes: ['misconceived: a set loses the order']
  lines: [2, 3]
  code: |
    def remove_extras(lst):
        unique = set(lst)
        return list(unique)
  fixed: |
    def remove_extras(lst):
        unique = set(lst)
        return sorted(unique, key=lst.index)
- name: remove-duplicates-misconceived-keeps-only-values-that-occur-once
  problem: remove-duplicates
  mistakes: ['misconceived: keeps only values that occur once']
  lines: [4]
  code: |
    def remove_extras(lst):
        keep = []
        for n in lst:
            if lst.count(n) == 1:
                keep.append(n)
        return keep
  fixed: |
    def remove_extras(lst):
        keep = []
        for n in lst:
            if keep.count(n) == 0:
                keep.append(n)
        return keep
- name: remove-duplicates-adds-a-number-to-a-list
  problem: remove-duplicates
  mistakes: [adds a number to a list]
  lines: [5]
  code: |
    def remove_extras(lst):
        final = []
        for num in lst:
            if num not in final:
                final = final + num
        return final
  fixed: |
    def remove_extras(lst):
        final = []
        for num in lst:
            if num not in final:
                final = final + [num]
        return final
- name: remove-duplicates-endless-loop-counter-inside-the-if
  problem: remove-duplicates
  mistakes: ['endless loop: counter inside the if']
  lines: [7]
  code: |
    def remove_extras(lst):
        res = []
        i = 0
        while i < len(lst):
            if lst[i] not in res:
                res.append(lst[i])
                i += 1
        return res
  fixed: |
    def remove_extras(lst):
        res = []
        i = 0
        while i < len(lst):
            if lst[i] not in res:
                res.append(lst[i])
            i += 1
        return res
- name: remove-duplicates-index-advances-after-a-deletion
  problem: remove-duplicates
  mistakes: [index advances after a deletion]
  lines: [5, 6]
  code: |
    def remove_extras(lst):
        i = 0
        while i < len(lst):
            if lst[i] in lst[:i]:
                del lst[i]
            i = i + 1
        return lst
  fixed: |
    def remove_extras(lst):
        i = 0
        while i < len(lst):
            if lst[i] in lst[:i]:
                del lst[i]
            else:
                i = i + 1
        return lst
- name: remove-duplicates-flag-never-reset
  problem: remove-duplicates
  mistakes: [flag never reset]
  lines: [3, 4, 5]
  code: |
    def remove_extras(lst):
        ans = []
        found = False
        for a in lst:
            for b in ans:
                if a == b:
                    found = True
            if found == False:
                ans.append(a)
        return ans
  fixed: |
    def remove_extras(lst):
        ans = []
        found = False
        for a in lst:
            found = False
            for b in ans:
                if a == b:
                    found = True
            if found == False:
                ans.append(a)
        return ans
- name: remove-duplicates-appends-the-index
  problem: remove-duplicates
  mistakes: [appends the index]
  lines: [5]
  code: |
    def remove_extras(lst):
        newlist = []
        for i in range(len(lst)):
            if lst[i] not in newlist:
                newlist.append(i)
        return newlist
  fixed: |
    def remove_extras(lst):
        newlist = []
        for i in range(len(lst)):
            if lst[i] not in newlist:
                newlist.append(lst[i])
        return newlist
- name: remove-duplicates-wrong-name
  problem: remove-duplicates
  mistakes: [wrong name]
  lines: [3]
  code: |
    def remove_extras(lst):
        new_list = []
        for element in list:
            if element not in new_list:
                new_list.append(element)
        return new_list
  fixed: |
    def remove_extras(lst):
        new_list = []
        for element in lst:
            if element not in new_list:
                new_list.append(element)
        return new_list
- name: remove-duplicates-square-brackets-on-append
  problem: remove-duplicates
  mistakes: [square brackets on append]
  lines: [7]
  code: |
    def remove_extras(lst):
        l = []
        for e in lst:
            if e in l:
                pass
            else:
                l.append[e]
        return l
  fixed: |
    def remove_extras(lst):
        l = []
        for e in lst:
            if e in l:
                pass
            else:
                l.append(e)
        return l
- name: remove-duplicates-misconceived-compares-neighbours-only
  problem: remove-duplicates
  mistakes: ['misconceived: compares neighbours only']
  lines: [6]
  code: |
    def remove_extras(lst):
        if len(lst) == 0:
            return lst
        out = [lst[0]]
        for i in range(1, len(lst)):
            if lst[i] != lst[i - 1]:
                out.append(lst[i])
        return out
  fixed: |
    def remove_extras(lst):
        if len(lst) == 0:
            return lst
        out = [lst[0]]
        for i in range(1, len(lst)):
            if lst[i] not in out:
                out.append(lst[i])
        return out
- name: remove-duplicates-slice-includes-the-item-itself
  problem: remove-duplicates
  mistakes: [slice includes the item itself]
  lines: [4]
  code: |
    def remove_extras(lst):
        result = []
        for i in range(len(lst)):
            before = lst[0:i + 1]
            if lst[i] not in before:
                result.append(lst[i])
        return result
  fixed: |
    def remove_extras(lst):
        result = []
        for i in range(len(lst)):
            before = lst[0:i]
            if lst[i] not in before:
                result.append(lst[i])
        return result
- name: remove-duplicates-condition-reversed-x-x-append
  problem: remove-duplicates
  mistakes: [condition reversed, x = x.append(...)]
  lines: [4, 5]
  code: |
    def remove_extras(lst):
        clean = []
        for thing in lst:
            if thing in clean:
                clean = clean.append(thing)
        return clean
  fixed: |
    def remove_extras(lst):
        clean = []
        for thing in lst:
            if thing not in clean:
                clean.append(thing)
        return clean
- name: remove-duplicates-seen-never-filled
  problem: remove-duplicates
  mistakes: [seen never filled]
  lines: [6, 7]
  code: |
    def remove_extras(lst):
        seen = {}
        answer = []
        for v in lst:
            if v not in seen:
                answer.append(v)
        return answer
  fixed: |
    def remove_extras(lst):
        seen = {}
        answer = []
        for v in lst:
            if v not in seen:
                answer.append(v)
                seen[v] = True
        return answer
- name: remove-duplicates-base-case-returns-nothing
  problem: remove-duplicates
  mistakes: [base case returns nothing]
  lines: [3]
  code: |
    def remove_extras(lst):
        if lst == []:
            return
        rest = [y for y in lst[1:] if y != lst[0]]
        return [lst[0]] + remove_extras(rest)
  fixed: |
    def remove_extras(lst):
        if lst == []:
            return []
        rest = [y for y in lst[1:] if y != lst[0]]
        return [lst[0]] + remove_extras(rest)
- name: remove-duplicates-break-for-continue
  problem: remove-duplicates
  mistakes: [break for continue]
  lines: [5]
  code: |
    def remove_extras(lst):
        b = []
        for a in lst:
            if a in b:
                break
            b.append(a)
        return b
  fixed: |
    def remove_extras(lst):
        b = []
        for a in lst:
            if a in b:
                continue
            b.append(a)
        return b
- name: remove-duplicates-pops-inside-a-fixed-range
  problem: remove-duplicates
  mistakes: [pops inside a fixed range]
  lines: [2, 4]
  code: |
    def remove_extras(lst):
        for i in range(len(lst)):
            if lst.index(lst[i]) != i:
                lst.pop(i)
        return lst
  fixed: |
    def remove_extras(lst):
        for i in range(len(lst) - 1, -1, -1):
            if lst.index(lst[i]) != i:
                lst.pop(i)
        return lst
- name: remove-duplicates-inner-loop-starts-at-the-item-itself
  problem: remove-duplicates
  mistakes: [inner loop starts at the item itself, remove for pop]
  lines: [4, 7]
  code: |
    def remove_extras(lst):
        i = 0
        while i < len(lst):
            j = i
            while j < len(lst):
                if lst[i] == lst[j]:
                    lst.remove(j)
                else:
                    j += 1
            i += 1
        return lst
  fixed: |
    def remove_extras(lst):
        i = 0
        while i < len(lst):
            j = i + 1
            while j < len(lst):
                if lst[i] == lst[j]:
                    lst.pop(j)
                else:
                    j += 1
            i += 1
        return lst
- name: sort-pairs-returns-sorts-none
  problem: sort-pairs
  mistakes: [returns sort's None]
  lines: [2]
  code: |
    def sort_age(people):
        return people.sort(key=lambda x: x[1], reverse=True)
  fixed: |
    def sort_age(people):
        people.sort(key=lambda x: x[1], reverse=True)
        return people
- name: sort-pairs-youngest-first
  problem: sort-pairs
  mistakes: [youngest first]
  lines: [2, 3]
  code: |
    def sort_age(people):
        people.sort(key=lambda p: p[1])
        return people
  fixed: |
    def sort_age(people):
        people.sort(key=lambda p: p[1], reverse=True)
        return people
- name: sort-pairs-sorts-by-name
  problem: sort-pairs
  mistakes: [sorts by name]
  lines: [3]
  code: |
    def sort_age(people):
        def get_age(person):
            return person[0]
        result = sorted(people, key=get_age, reverse=True)
        return result
  fixed: |
    def sort_age(people):
        def get_age(person):
            return person[1]
        result = sorted(people, key=get_age, reverse=True)
        return result
- name: sort-pairs-missing-last-return
  problem: sort-pairs
  mistakes: [missing last return]
  lines: [5]
  code: |
    def sort_age(people):
        for i in range(len(people)):
            for j in range(len(people) - 1):
                if people[j][1] < people[j + 1][1]:
                    people[j], people[j + 1] = people[j + 1], people[j]
  fixed: |
    def sort_age(people):
        for i in range(len(people)):
            for j in range(len(people) - 1):
                if people[j][1] < people[j + 1][1]:
                    people[j], people[j + 1] = people[j + 1], people[j]
        return people
- name: sort-pairs-swap-loses-a-value
  problem: sort-pairs
  mistakes: [swap loses a value]
  lines: [8]
  code: |
    def sort_age(people):
        n = len(people)
        for a in range(n):
            for b in range(n - 1):
                if people[b][1] < people[b + 1][1]:
                    temp = people[b]
                    people[b] = people[b + 1]
                    people[b + 1] = people[b]
        return people
  fixed: |
    def sort_age(people):
        n = len(people)
        for a in range(n):
            for b in range(n - 1):
                if people[b][1] < people[b + 1][1]:
                    temp = people[b]
                    people[b] = people[b + 1]
                    people[b + 1] = temp
        return people
- name: sort-pairs-inner-loop-runs-off-the-end
  problem: sort-pairs
  mistakes: [inner loop runs off the end]
  lines: [3]
  code: |
    def sort_age(people):
        for turn in range(len(people)):
            for i in range(len(people)):
                if people[i + 1][1] > people[i][1]:
                    people[i], people[i + 1] = people[i + 1], people[i]
        return people
  fixed: |
    def sort_age(people):
        for turn in range(len(people)):
            for i in range(len(people) - 1):
                if people[i + 1][1] > people[i][1]:
                    people[i], people[i + 1] = people[i + 1], people[i]
        return people
- name: sort-pairs-misconceived-a-single-bubble-pass
  problem: sort-pairs
  mistakes: ['misconceived: a single bubble pass']
  lines: [2, 3, 4]
  code: |
    def sort_age(people):
        for i in range(len(people) - 1):
            if people[i][1] < people[i + 1][1]:
                people[i], people[i + 1] = people[i + 1], people[i]
        return people
  fixed: |
    def sort_age(people):
        for _ in people:
            for i in range(len(people) - 1):
                if people[i][1] < people[i + 1][1]:
                    people[i], people[i + 1] = people[i + 1], people[i]
        return people
- name: sort-pairs-endless-loop-nothing-removed
  problem: sort-pairs
  mistakes: ['endless loop: nothing removed']
  lines: [3, 7, 8, 9]
  code: |
    def sort_age(people):
        new = []
        while people:
            oldest = people[0]
            for p in people:
                if p[1] > oldest[1]:
                    oldest = p
            new.append(oldest)
        return new
  fixed: |
    def sort_age(people):
        new = []
        while people:
            oldest = people[0]
            for p in people:
                if p[1] > oldest[1]:
                    oldest = p
            people.remove(oldest)
            new.append(oldest)
        return new
- name: sort-pairs-x-x-append
  problem: sort-pairs
  mistakes: [x = x.append(...)]
  lines: [5]
  code: |
    def sort_age(people):
        ordered = []
        while len(people) > 0:
            big = max(people, key=lambda t: t[1])
            ordered = ordered.append(big)
            people.remove(big)
        return ordered
  fixed: |
    def sort_age(people):
        ordered = []
        while len(people) > 0:
            big = max(people, key=lambda t: t[1])
            ordered.append(big)
            people.remove(big)
        return ordered
- name: sort-pairs-removing-while-iterating
  problem: sort-pairs
  mistakes: [removing while iterating]
  lines: [3, 6]
  code: |
    def sort_age(people):
        final = []
        for person in people:
            top = max(people, key=lambda x: x[1])
            final.append(top)
            people.remove(top)
        return final
  fixed: |
    def sort_age(people):
        final = []
        while people:
            top = max(people, key=lambda x: x[1])
            final.append(top)
            people.remove(top)
        return final
- name: sort-pairs-compares-whole-pairs
  problem: sort-pairs
  mistakes: [compares whole pairs]
  lines: [6]
  code: |
    def sort_age(people):
        result = []
        while people != []:
            largest = people[0]
            for i in people:
                if i > largest:
                    largest = i
            people.remove(largest)
            result.append(largest)
        return result
  fixed: |
    def sort_age(people):
        result = []
        while people != []:
            largest = people[0]
            for i in people:
                if i[1] > largest[1]:
                    largest = i
            people.remove(largest)
            result.append(largest)
        return result
- name: sort-pairs-append-indented-into-the-search
  problem: sort-pairs
  mistakes: [append indented into the search]
  lines: [8]
  code: |
    def sort_age(people):
        out = []
        while people:
            best = people[0]
            for someone in people:
                if someone[1] > best[1]:
                    best = someone
                out.append(best)
            people.remove(best)
        return out
  fixed: |
    def sort_age(people):
        out = []
        while people:
            best = people[0]
            for someone in people:
                if someone[1] > best[1]:
                    best = someone
            out.append(best)
            people.remove(best)
        return out
- name: sort-pairs-empty-input
  problem: sort-pairs
  mistakes: [empty input]
  lines: [2, 4]
  code: |
    def sort_age(people):
        if len(people) == 1:
            return people
        oldest = people[0]
        for x in people[1:]:
            if x[1] > oldest[1]:
                oldest = x
        people.remove(oldest)
        return [oldest] + sort_age(people)
  fixed: |
    def sort_age(people):
        if len(people) <= 1:
            return people
        oldest = people[0]
        for x in people[1:]:
            if x[1] > oldest[1]:
                oldest = x
        people.remove(oldest)
        return [oldest] + sort_age(people)
- name: sort-pairs-equal-ages-change-places
  problem: sort-pairs
  mistakes: [equal ages change places]
  lines: [4]
  code: |
    def sort_age(people):
        for i in range(1, len(people)):
            j = i
            while j > 0 and people[j - 1][1] <= people[j][1]:
                people[j - 1], people[j] = people[j], people[j - 1]
                j -= 1
        return people
  fixed: |
    def sort_age(people):
        for i in range(1, len(people)):
            j = i
            while j > 0 and people[j - 1][1] < people[j][1]:
                people[j - 1], people[j] = people[j], people[j - 1]
                j -= 1
        return people
- name: sort-pairs-repeated-ages-give-repeated-people
  problem: sort-pairs
  mistakes: [repeated ages give repeated people]
  lines: [4, 5, 7, 9]
  code: |
    def sort_age(people):
        ages = []
        for p in people:
            ages.append(p[1])
        ages = sorted(ages, reverse=True)
        answer = []
        for age in ages:
            for p in people:
                if p[1] == age:
                    answer.append(p)
        return answer
  fixed: |
    def sort_age(people):
        ages = []
        for p in people:
            ages.append(p[1])
        ages = sorted(set(ages), reverse=True)
        answer = []
        for age in ages:
            for p in people:
                if p[1] == age:
                    answer.append(p)
        return answer
- name: sort-pairs-misconceived-a-dictionary-keyed-by-age
  problem: sort-pairs
  mistakes: ['misconceived: a dictionary keyed by age']
  lines: [4, 7]
  code: |
    def sort_age(people):
        d = {}
        for name, age in people:
            d[age] = name
        result = []
        for age in sorted(d, reverse=True):
            result.append((d[age], age))
        return result
  fixed: |
    def sort_age(people):
        d = {}
        for name, age in people:
            d[age] = d.get(age, []) + [name]
        result = []
        for age in sorted(d, reverse=True):
            for name in d[age]:
                result.append((name, age))
        return result
- name: sort-pairs-quicksort-drops-equal-ages
  problem: sort-pairs
  mistakes: [quicksort drops equal ages]
  lines: [6]
  code: |
    def sort_age(people):
        if people == []:
            return []
        first = people[0]
        older = [p for p in people[1:] if p[1] > first[1]]
        younger = [p for p in people[1:] if p[1] < first[1]]
        return sort_age(older) + [first] + sort_age(younger)
  fixed: |
    def sort_age(people):
        if people == []:
            return []
        first = people[0]
        older = [p for p in people[1:] if p[1] > first[1]]
        younger = [p for p in people[1:] if p[1] <= first[1]]
        return sort_age(older) + [first] + sort_age(younger)
- name: sort-pairs-wrong-name
  problem: sort-pairs
  mistakes: [wrong name]
  lines: [5]
  code: |
    def sort_age(people):
        sort = []
        while people:
            m = people[0]
            for k in lst:
                if k[1] > m[1]:
                    m = k
            sort.append(m)
            people.remove(m)
        return sort
  fixed: |
    def sort_age(people):
        sort = []
        while people:
            m = people[0]
            for k in people:
                if k[1] > m[1]:
                    m = k
            sort.append(m)
            people.remove(m)
        return sort
- name: sort-pairs-youngest-never-inserted
  problem: sort-pairs
  mistakes: [youngest never inserted]
  lines: [4, 7, 8]
  code: |
    def sort_age(people):
        line = []
        for person in people:
            for i in range(len(line)):
                if person[1] > line[i][1]:
                    line.insert(i, person)
                    break
        return line
  fixed: |
    def sort_age(people):
        line = []
        for person in people:
            for i in range(len(line)):
                if person[1] > line[i][1]:
                    line.insert(i, person)
                    break
            else:
                line.append(person)
        return line
- name: sort-pairs-endless-loop-flag-never-cleared
  problem: sort-pairs
  mistakes: ['endless loop: flag never cleared']
  lines: [3, 4]
  code: |
    def sort_age(people):
        swapped = True
        while swapped:
            for i in range(len(people) - 1):
                if people[i][1] < people[i + 1][1]:
                    people[i], people[i + 1] = people[i + 1], people[i]
                    swapped = True
        return people
  fixed: |
    def sort_age(people):
        swapped = True
        while swapped:
            swapped = False
            for i in range(len(people) - 1):
                if people[i][1] < people[i + 1][1]:
                    people[i], people[i + 1] = people[i + 1], people[i]
                    swapped = True
        return people
- name: sort-pairs-picks-the-youngest-returns-the-emptied-input
  problem: sort-pairs
  mistakes: [picks the youngest, returns the emptied input]
  lines: [6, 9]
  code: |
    def sort_age(people):
        new_list = []
        while len(people) != 0:
            pick = 0
            for i in range(len(people)):
                if people[i][1] < people[pick][1]:
                    pick = i
            new_list.append(people.pop(pick))
        return people
  fixed: |
    def sort_age(people):
        new_list = []
        while len(people) != 0:
            pick = 0
            for i in range(len(people)):
                if people[i][1] > people[pick][1]:
                    pick = i
            new_list.append(people.pop(pick))
        return new_list
- name: sort-pairs-sorteds-result-thrown-away-youngest-first
  problem: sort-pairs
  mistakes: [sorted's result thrown away, youngest first]
  lines: [3]
  code: |
    def sort_age(people):
        copy = people[:]
        sorted(copy, key=lambda pair: pair[1])
        return copy
  fixed: |
    def sort_age(people):
        copy = people[:]
        copy = sorted(copy, key=lambda pair: pair[1], reverse=True)
        return copy
- name: sort-pairs-pair-spread-into-the-list
  problem: sort-pairs
  mistakes: [pair spread into the list]
  lines: [6]
  code: |
    def sort_age(people):
        res = []
        for age in range(150, -1, -1):
            for person in people:
                if person[1] == age:
                    res += person
        return res
  fixed: |
    def sort_age(people):
        res = []
        for age in range(150, -1, -1):
            for person in people:
                if person[1] == age:
                    res += [person]
        return res
- name: sort-pairs-merge-drops-the-right-halfs-rest
  problem: sort-pairs
  mistakes: [merge drops the right half's rest]
  lines: [13]
  code: |
    def sort_age(people):
        if len(people) < 2:
            return people
        half = len(people) // 2
        left = sort_age(people[:half])
        right = sort_age(people[half:])
        merged = []
        while left and right:
            if left[0][1] >= right[0][1]:
                merged.append(left.pop(0))
            else:
                merged.append(right.pop(0))
        return merged + left
  fixed: |
    def sort_age(people):
        if len(people) < 2:
            return people
        half = len(people) // 2
        left = sort_age(people[:half])
        right = sort_age(people[half:])
        merged = []
        while left and right:
            if left[0][1] >= right[0][1]:
                merged.append(left.pop(0))
            else:
                merged.append(right.pop(0))
        return merged + left + right
- name: sort-pairs-best-age-not-reset-takes-the-last
  problem: sort-pairs
  mistakes: [best age not reset, '>= takes the last of equals']
  lines: [4, 5, 6]
  code: |
    def sort_age(people):
        done = []
        highest = -1
        for n in range(len(people)):
            for p in people:
                if p[1] >= highest:
                    highest = p[1]
                    who = p
            done.append(who)
            people.remove(who)
        return done
  fixed: |
    def sort_age(people):
        done = []
        highest = -1
        for n in range(len(people)):
            highest = -1
            for p in people:
                if p[1] > highest:
                    highest = p[1]
                    who = p
            done.append(who)
            people.remove(who)
        return done
- name: top-k-one-too-many
  problem: top-k
  mistakes: [one too many]
  lines: [3]
  code: |
    def top_k(lst, k):
        result = []
        while len(result) <= k and lst:
            biggest = max(lst)
            result.append(biggest)
            lst.remove(biggest)
        return result
  fixed: |
    def top_k(lst, k):
        result = []
        while len(result) < k and lst:
            biggest = max(lst)
            result.append(biggest)
            lst.remove(biggest)
        return result
- name: top-k-smallest-first
  problem: top-k
  mistakes: [smallest first]
  lines: [2, 3]
  code: |
    def top_k(lst, k):
        lst.sort()
        return lst[:k]
  fixed: |
    def top_k(lst, k):
        lst.sort()
        lst.reverse()
        return lst[:k]
- name: top-k-x-x-sort
  problem: top-k
  mistakes: [x = x.sort()]
  lines: [2]
  code: |
    def top_k(lst, k):
        lst = lst.sort(reverse=True)
        answer = lst[0:k]
        return answer
  fixed: |
    def top_k(lst, k):
        lst.sort(reverse=True)
        answer = lst[0:k]
        return answer
- name: top-k-slice-one-short
  problem: top-k
  mistakes: [slice one short]
  lines: [10]
  code: |
    def top_k(lst, k):
        new = []
        while lst:
            big = lst[0]
            for n in lst:
                if n > big:
                    big = n
            lst.remove(big)
            new.append(big)
        return new[:k - 1]
  fixed: |
    def top_k(lst, k):
        new = []
        while lst:
            big = lst[0]
            for n in lst:
                if n > big:
                    big = n
            lst.remove(big)
            new.append(big)
        return new[:k]
- name: top-k-maximum-never-removed
  problem: top-k
  mistakes: [maximum never removed]
  lines: [4, 5, 6]
  code: |
    def top_k(lst, k):
        top = []
        for i in range(k):
            m = max(lst)
            top.append(m)
        return top
  fixed: |
    def top_k(lst, k):
        top = []
        for i in range(k):
            m = max(lst)
            top.append(m)
            lst.remove(m)
        return top
- name: top-k-maximum-starts-at-zero
  problem: top-k
  mistakes: [maximum starts at zero]
  lines: [4]
  code: |
    def top_k(lst, k):
        output = []
        for times in range(k):
            largest = 0
            for num in lst:
                if num > largest:
                    largest = num
            output.append(largest)
            lst.remove(largest)
        return output
  fixed: |
    def top_k(lst, k):
        output = []
        for times in range(k):
            largest = lst[0]
            for num in lst:
                if num > largest:
                    largest = num
            output.append(largest)
            lst.remove(largest)
        return output
- name: top-k-pop-takes-an-index-not-a-value
  problem: top-k
  mistakes: ['pop takes an index, not a value']
  lines: [6]
  code: |
    def top_k(lst, k):
        res = []
        count = 0
        while count < k:
            res.append(max(lst))
            lst.pop(max(lst))
            count += 1
        return res
  fixed: |
    def top_k(lst, k):
        res = []
        count = 0
        while count < k:
            res.append(max(lst))
            lst.remove(max(lst))
            count += 1
        return res
- name: top-k-x-x-remove
  problem: top-k
  mistakes: [x = x.remove(...)]
  lines: [6]
  code: |
    def top_k(lst, k):
        chosen = []
        for _ in range(k):
            high = max(lst)
            chosen = chosen + [high]
            lst = lst.remove(high)
        return chosen
  fixed: |
    def top_k(lst, k):
        chosen = []
        for _ in range(k):
            high = max(lst)
            chosen = chosen + [high]
            lst.remove(high)
        return chosen
- name: top-k-k-never-falls
  problem: top-k
  mistakes: [k never falls]
  lines: [4, 5, 6]
  code: |
    def top_k(lst, k):
        ordered = sorted(lst)
        best = []
        while k > 0:
            best.append(ordered.pop())
        return best
  fixed: |
    def top_k(lst, k):
        ordered = sorted(lst)
        best = []
        while k > 0:
            best.append(ordered.pop())
            k -= 1
        return best
- name: top-k-a-set-drops-repeated-values
  problem: top-k
  mistakes: [a set drops repeated values]
  lines: [2]
  code: |
    def top_k(lst, k):
        values = list(set(lst))
        values.sort()
        values.reverse()
        return values[:k]
  fixed: |
    def top_k(lst, k):
        values = list(lst)
        values.sort()
        values.reverse()
        return values[:k]
- name: top-k-k-of-zero-takes-everything
  problem: top-k
  mistakes: [k of zero takes everything]
  lines: [3]
  code: |
    def top_k(lst, k):
        s = sorted(lst)
        last = s[-k:]
        return last[::-1]
  fixed: |
    def top_k(lst, k):
        s = sorted(lst)
        last = s[len(s) - k:]
        return last[::-1]
- name: top-k-missing-last-return
  problem: top-k
  mistakes: [missing last return]
  lines: [6]
  code: |
    def top_k(lst, k):
        picked = []
        for x in sorted(lst, reverse=True):
            if len(picked) == k:
                return picked
            picked.append(x)
  fixed: |
    def top_k(lst, k):
        picked = []
        for x in sorted(lst, reverse=True):
            if len(picked) == k:
                return picked
            picked.append(x)
        return picked
- name: top-k-return-indented-into-the-loop
  problem: top-k
  mistakes: [return indented into the loop]
  lines: [6]
  code: |
    def top_k(lst, k):
        a = []
        for i in range(0, k):
            a.append(max(lst))
            lst.remove(max(lst))
            return a
  fixed: |
    def top_k(lst, k):
        a = []
        for i in range(0, k):
            a.append(max(lst))
            lst.remove(max(lst))
        return a
- name: top-k-removing-while-iterating
  problem: top-k
  mistakes: [removing while iterating]
  lines: [3, 5]
  code: |
    def top_k(lst, k):
        lst.sort()
        for x in lst:
            if len(lst) > k:
                lst.remove(x)
        lst.reverse()
        return lst
  fixed: |
    def top_k(lst, k):
        lst.sort()
        for x in lst[:]:
            if len(lst) > k:
                lst.remove(x)
        lst.reverse()
        return lst
- name: top-k-index-for-a-slice
  problem: top-k
  mistakes: [index for a slice]
  lines: [6]
  code: |
    def top_k(lst, k):
        for i in range(len(lst)):
            for j in range(i + 1, len(lst)):
                if lst[j] > lst[i]:
                    lst[i], lst[j] = lst[j], lst[i]
        return lst[k]
  fixed: |
    def top_k(lst, k):
        for i in range(len(lst)):
            for j in range(i + 1, len(lst)):
                if lst[j] > lst[i]:
                    lst[i], lst[j] = lst[j], lst[i]
        return lst[:k]
- name: top-k-wrong-name
  problem: top-k
  mistakes: [wrong name]
  lines: [5]
  code: |
    def top_k(lst, k):
        sorted_lst = sorted(lst, reverse=True)
        final = []
        for i in range(k):
            final.append(lst[i])
        return final
  fixed: |
    def top_k(lst, k):
        sorted_lst = sorted(lst, reverse=True)
        final = []
        for i in range(k):
            final.append(sorted_lst[i])
        return final
- name: top-k-reverse-never-called
  problem: top-k
  mistakes: [reverse never called]
  lines: [4]
  code: |
    def top_k(lst, k):
        numbers = lst.copy()
        numbers.sort()
        numbers.reverse
        return numbers[:k]
  fixed: |
    def top_k(lst, k):
        numbers = lst.copy()
        numbers.sort()
        numbers.reverse()
        return numbers[:k]
- name: top-k-misconceived-values-greater-than-k
  problem: top-k
  mistakes: ['misconceived: values greater than k']
  lines: [4, 5, 7]
  code: |
    def top_k(lst, k):
        big = []
        for value in lst:
            if value > k:
                big.append(value)
        big.sort(reverse=True)
        return big
  fixed: |
    def top_k(lst, k):
        big = []
        for value in lst:
            big.append(value)
        big.sort(reverse=True)
        return big[:k]
- name: top-k-range-starts-at-1-x-x-append
  problem: top-k
  mistakes: [range starts at 1, x = x.append(...)]
  lines: [3, 6]
  code: |
    def top_k(lst, k):
        winners = []
        for i in range(1, k):
            w = max(lst)
            lst.remove(w)
            winners = winners.append(w)
        return winners
  fixed: |
    def top_k(lst, k):
        winners = []
        for i in range(0, k):
            w = max(lst)
            lst.remove(w)
            winners.append(w)
        return winners
- name: top-k-empty-input
  problem: top-k
  mistakes: [empty input]
  lines: [1, 2]
  code: |
    def top_k(lst, k):
        ranked = [lst[0]]
        for x in lst[1:]:
            i = 0
            while i < len(ranked) and ranked[i] > x:
                i += 1
            ranked.insert(i, x)
        return ranked[:k]
  fixed: |
    def top_k(lst, k):
        if not lst:
            return []
        ranked = [lst[0]]
        for x in lst[1:]:
            i = 0
            while i < len(ranked) and ranked[i] > x:
                i += 1
            ranked.insert(i, x)
        return ranked[:k]
- name: top-k-recursion-keeps-the-same-k
  problem: top-k
  mistakes: [recursion keeps the same k]
  lines: [7]
  code: |
    def top_k(lst, k):
        if k == 0:
            return []
        else:
            m = max(lst)
            lst.remove(m)
            return [m] + top_k(lst, k)
  fixed: |
    def top_k(lst, k):
        if k == 0:
            return []
        else:
            m = max(lst)
            lst.remove(m)
            return [m] + top_k(lst, k - 1)
- name: top-k-misconceived-removes-every-copy-of-the-maximum
  problem: top-k
  mistakes: ['misconceived: removes every copy of the maximum']
  lines: [6]
  code: |
    def top_k(lst, k):
        tops = []
        while len(tops) < k:
            maximum = max(lst)
            tops.append(maximum)
            lst = [n for n in lst if n != maximum]
        return tops
  fixed: |
    def top_k(lst, k):
        tops = []
        while len(tops) < k:
            maximum = max(lst)
            tops.append(maximum)
            lst.remove(maximum)
        return tops
- name: top-k-ascending-bubble-sort-k-ignored
  problem: top-k
  mistakes: [ascending bubble sort, k ignored]
  lines: [4, 8]
  code: |
    def top_k(lst, k):
        for a in range(len(lst)):
            for b in range(len(lst) - 1 - a):
                if lst[b] > lst[b + 1]:
                    t = lst[b]
                    lst[b] = lst[b + 1]
                    lst[b + 1] = t
        return lst
  fixed: |
    def top_k(lst, k):
        for a in range(len(lst)):
            for b in range(len(lst) - 1 - a):
                if lst[b] < lst[b + 1]:
                    t = lst[b]
                    lst[b] = lst[b + 1]
                    lst[b + 1] = t
        return lst[:k]
- name: top-k-stores-the-value-where-the-index-belongs
  problem: top-k
  mistakes: [stores the value where the index belongs]
  lines: [7]
  code: |
    def top_k(lst, k):
        ans = []
        while k > 0:
            where = 0
            for i in range(len(lst)):
                if lst[i] > lst[where]:
                    where = lst[i]
            ans.append(lst.pop(where))
            k = k - 1
        return ans
  fixed: |
    def top_k(lst, k):
        ans = []
        while k > 0:
            where = 0
            for i in range(len(lst)):
                if lst[i] > lst[where]:
                    where = i
            ans.append(lst.pop(where))
            k = k - 1
        return ans
- name: top-k-misconceived-cuts-before-sorting
  problem: top-k
  mistakes: ['misconceived: cuts before sorting']
  lines: [2, 5]
  code: |
    def top_k(lst, k):
        part = lst[:k]
        part.sort()
        part.reverse()
        return part
  fixed: |
    def top_k(lst, k):
        part = lst[:]
        part.sort()
        part.reverse()
        return part[:k]
