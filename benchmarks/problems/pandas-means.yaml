title: The mean of each group
statement: Return the mean `value` of each `group` of the table, as a Series.
packages: [pandas]
function: group_means
solution: |
  import pandas as pd

  def group_means(table):
      return table.groupby("group")["value"].mean()
setup: import pandas as pd
examples:
  - call: |
      table = pd.DataFrame({"group": [1, 1, 2], "value": [1.0, 3.0, 5.0]})
      group_means(table)
tests:
  - name: random tables
    generate: |
      def case(rng, size):
          return {"columns": {"group": rng.integers(0, 5, size), "value": rng.normal(size=size)}}
    call: |
      table = pd.DataFrame(columns)
      group_means(table)
