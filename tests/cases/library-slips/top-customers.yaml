title: Top customers
function: top_customers
statement: Return a DataFrame with columns `name` and `total`, of the `k` customers with the largest total `amount`, largest first, ties by name. A customer with no order has total 0. The index is 0, 1, ...
packages: [pandas]
solution: |
  def top_customers(customers, orders, k):
      totals = orders.groupby("cid")["amount"].sum()
      out = customers.assign(total=customers["cid"].map(totals).fillna(0))
      out = out.sort_values(["total", "name"], ascending=[False, True])
      return out[["name", "total"]].head(k).reset_index(drop=True)
examples:
  - call: 'top_customers(pd.DataFrame({"cid": [1, 2, 3], "name": ["Cy", "Al", "Bo"]}), pd.DataFrame({"cid": [1, 3, 3], "amount": [5.0, 4.0, 3.0]}), 2)'
tests:
  - name: random orders
    generate: |
      def case(rng, size):
          c = pd.DataFrame({"cid": np.arange(size), "name": [f"n{i:03}" for i in rng.permutation(size)]})
          o = pd.DataFrame({"cid": rng.integers(0, size, size), "amount": rng.integers(1, 9, size).astype(float)})
          return c, o, int(rng.integers(1, size + 1))
