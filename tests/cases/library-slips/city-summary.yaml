title: City summary
function: city_summary
statement: Drop rows whose `price` is missing. Revenue is `price * qty`. Return a DataFrame indexed by city, sorted by city, with columns `revenue` (total) and `mean_price`.
packages: [pandas]
rules: [keep-inputs]
solution: |
  import pandas as pd
  def city_summary(sales):
      clean = sales.dropna(subset=["price"])
      clean = clean.assign(revenue=clean["price"] * clean["qty"])
      groups = clean.groupby("city")
      return pd.DataFrame({"revenue": groups["revenue"].sum(), "mean_price": groups["price"].mean()})
examples:
  - call: 'city_summary(pd.DataFrame({"city": ["Oslo", "Lima", "Oslo", "Lima"], "price": [1.0, 2.0, 4.0, np.nan], "qty": [2, 3, 1, 5]}))'
tests:
  - name: random sales
    generate: |
      def case(rng, size):
          price = rng.uniform(1, 9, size)
          price[1:][rng.random(size - 1) < 0.3] = np.nan
          return pd.DataFrame({"city": rng.choice(["Lima", "Oslo", "Rome"], size), "price": price, "qty": rng.integers(1, 6, size)})
