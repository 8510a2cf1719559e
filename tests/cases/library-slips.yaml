# Wrong pandas, scikit-learn and PyTorch programs, with the faulty line and the kind of change that
# it needs. Model-written and model-labelled. The search was improved with them in view, so they
# guard against a step back, and measure nothing. Their problems are in library-slips/.
- name: mean-for-sum
  problem: city-summary
  lines: [6]
  change: string
  code: |
    import pandas as pd
    def city_summary(sales):
        df = sales.copy()
        df = df[df["price"].notna()]
        df["revenue"] = df["price"] * df["qty"]
        out = df.groupby("city").agg(revenue=("revenue", "mean"), mean_price=("price", "mean"))
        return out
- name: misspelt-column
  problem: city-summary
  lines: [5]
  change: string
  code: |
    import pandas as pd
    def city_summary(sales):
        df = sales.copy()
        df = df[df["price"].notna()]
        df["revenue"] = df["price"] * df["quantity"]
        out = df.groupby("city").agg(revenue=("revenue", "sum"), mean_price=("price", "mean"))
        return out
- name: result-column-misnamed
  problem: city-summary
  lines: [6]
  change: argument
  code: |
    import pandas as pd
    def city_summary(sales):
        df = sales.copy()
        df = df[df["price"].notna()]
        df["revenue"] = df["price"] * df["qty"]
        out = df.groupby("city").agg(revenue=("revenue", "sum"), avg_price=("price", "mean"))
        return out
- name: isna-for-notna
  problem: city-summary
  lines: [4]
  change: condition
  code: |
    import pandas as pd
    def city_summary(sales):
        df = sales.copy()
        df = df[df["price"].isna()]
        df["revenue"] = df["price"] * df["qty"]
        out = df.groupby("city").agg(revenue=("revenue", "sum"), mean_price=("price", "mean"))
        return out
- name: in-place-result-assigned
  problem: city-summary
  lines: [4]
  change: in-place
  code: |
    import pandas as pd
    def city_summary(sales):
        df = sales.copy()
        df = df.dropna(inplace=True)
        df["revenue"] = df["price"] * df["qty"]
        out = df.groupby("city").agg(revenue=("revenue", "sum"), mean_price=("price", "mean"))
        return out
- name: no-copy
  problem: city-summary
  lines: [3]
  change: copy
  code: |
    import pandas as pd
    def city_summary(sales):
        df = sales
        df.dropna(inplace=True)
        df["revenue"] = df["price"] * df["qty"]
        out = df.groupby("city").agg(revenue=("revenue", "sum"), mean_price=("price", "mean"))
        return out
- name: bfill-for-ffill
  problem: rolling-gap
  lines: [3]
  change: function
  code: |
    import pandas as pd
    def rolling_gap(s, w):
        x = s.bfill()
        prev = x.shift(1)
        avg = prev.rolling(window=w, min_periods=1).mean()
        return x - avg
- name: mean-not-called
  problem: rolling-gap
  lines: [5]
  change: call
  code: |
    import pandas as pd
    def rolling_gap(s, w):
        x = s.ffill()
        prev = x.shift(1)
        avg = prev.rolling(window=w, min_periods=1).mean
        return x - avg
- name: index-lost
  problem: rolling-gap
  lines: [4]
  change: type
  code: |
    import pandas as pd
    def rolling_gap(s, w):
        x = s.ffill()
        prev = pd.Series(x.shift(1).values)
        avg = prev.rolling(window=w, min_periods=1).mean()
        return x - avg
- name: inner-join
  problem: top-customers
  lines: [3]
  change: string
  code: |
    import pandas as pd
    def top_customers(customers, orders, k):
        m = customers.merge(orders, on="cid", how="inner")
        t = m.groupby("name", as_index=False)["amount"].sum()
        t = t.rename(columns={"amount": "total"})
        t = t.sort_values(["total", "name"], ascending=[False, True])
        t = t.head(k)
        return t.reset_index(drop=True)
- name: tail-for-head
  problem: top-customers
  lines: [7]
  change: function
  code: |
    import pandas as pd
    def top_customers(customers, orders, k):
        m = customers.merge(orders, on="cid", how="left")
        t = m.groupby("name", as_index=False)["amount"].sum()
        t = t.rename(columns={"amount": "total"})
        t = t.sort_values(["total", "name"], ascending=[False, True])
        t = t.tail(k)
        return t.reset_index(drop=True)
- name: old-index-kept
  problem: top-customers
  lines: [8]
  change: argument
  code: |
    import pandas as pd
    def top_customers(customers, orders, k):
        m = customers.merge(orders, on="cid", how="left")
        t = m.groupby("name", as_index=False)["amount"].sum()
        t = t.rename(columns={"amount": "total"})
        t = t.sort_values(["total", "name"], ascending=[False, True])
        t = t.head(k)
        return t.reset_index()
- name: head-without-k
  problem: top-customers
  lines: [7]
  change: argument
  code: |
    import pandas as pd
    def top_customers(customers, orders, k):
        m = customers.merge(orders, on="cid", how="left")
        t = m.groupby("name", as_index=False)["amount"].sum()
        t = t.rename(columns={"amount": "total"})
        t = t.sort_values(["total", "name"], ascending=[False, True])
        t = t.head()
        return t.reset_index(drop=True)
- name: scaler-fitted-again
  problem: scaled-ridge
  lines: [6]
  change: function
  code: |
    from sklearn.linear_model import Ridge, Lasso
    from sklearn.preprocessing import StandardScaler, MinMaxScaler
    def ridge_predict(X_train, y_train, X_test, alpha):
        sc = StandardScaler()
        A = sc.fit_transform(X_train)
        B = sc.fit_transform(X_test)
        model = Ridge(alpha=alpha)
        model.fit(A, y_train)
        return model.predict(B)
- name: alpha-not-passed-on
  problem: scaled-ridge
  lines: [7]
  change: argument
  code: |
    from sklearn.linear_model import Ridge, Lasso
    from sklearn.preprocessing import StandardScaler, MinMaxScaler
    def ridge_predict(X_train, y_train, X_test, alpha):
        sc = StandardScaler()
        A = sc.fit_transform(X_train)
        B = sc.transform(X_test)
        model = Ridge()
        model.fit(A, y_train)
        return model.predict(B)
- name: never-fitted
  problem: scaled-ridge
  lines: [7]
  change: missing-step
  code: |
    from sklearn.linear_model import Ridge, Lasso
    from sklearn.preprocessing import StandardScaler, MinMaxScaler
    def ridge_predict(X_train, y_train, X_test, alpha):
        sc = StandardScaler()
        A = sc.fit_transform(X_train)
        B = sc.transform(X_test)
        model = Ridge(alpha=alpha)
        return model.predict(B)
- name: no-super-init
  problem: block
  lines: [6]
  change: missing-step
  code: |
    import torch
    import torch.nn as nn
    import torch.nn.functional as F
    class Block(nn.Module):
        def __init__(self, d, h):
            self.fc1 = nn.Linear(d, h)
            self.fc2 = nn.Linear(h, d)
        def forward(self, x):
            z = F.relu(self.fc1(x))
            y = x + self.fc2(z)
            ms = y.pow(2).mean(dim=-1, keepdim=True)
            return y * torch.rsqrt(ms + 1e-5)
- name: forward-misspelt
  problem: block
  lines: [9]
  change: spelling
  code: |
    import torch
    import torch.nn as nn
    import torch.nn.functional as F
    class Block(nn.Module):
        def __init__(self, d, h):
            super().__init__()
            self.fc1 = nn.Linear(d, h)
            self.fc2 = nn.Linear(h, d)
        def foward(self, x):
            z = F.relu(self.fc1(x))
            y = x + self.fc2(z)
            ms = y.pow(2).mean(dim=-1, keepdim=True)
            return y * torch.rsqrt(ms + 1e-5)
- name: gelu-for-relu
  problem: block
  lines: [10]
  change: function
  code: |
    import torch
    import torch.nn as nn
    import torch.nn.functional as F
    class Block(nn.Module):
        def __init__(self, d, h):
            super().__init__()
            self.fc1 = nn.Linear(d, h)
            self.fc2 = nn.Linear(h, d)
        def forward(self, x):
            z = F.gelu(self.fc1(x))
            y = x + self.fc2(z)
            ms = y.pow(2).mean(dim=-1, keepdim=True)
            return y * torch.rsqrt(ms + 1e-5)
- name: layer-class-as-function
  problem: block
  lines: [10]
  change: call
  code: |
    import torch
    import torch.nn as nn
    import torch.nn.functional as F
    class Block(nn.Module):
        def __init__(self, d, h):
            super().__init__()
            self.fc1 = nn.Linear(d, h)
            self.fc2 = nn.Linear(h, d)
        def forward(self, x):
            z = nn.ReLU(self.fc1(x))
            y = x + self.fc2(z)
            ms = y.pow(2).mean(dim=-1, keepdim=True)
            return y * torch.rsqrt(ms + 1e-5)
- name: no-keepdim
  problem: block
  lines: [12]
  change: argument
  code: |
    import torch
    import torch.nn as nn
    import torch.nn.functional as F
    class Block(nn.Module):
        def __init__(self, d, h):
            super().__init__()
            self.fc1 = nn.Linear(d, h)
            self.fc2 = nn.Linear(h, d)
        def forward(self, x):
            z = F.relu(self.fc1(x))
            y = x + self.fc2(z)
            ms = y.pow(2).mean(dim=-1)
            return y * torch.rsqrt(ms + 1e-5)
- name: step-not-called
  problem: train
  lines: [11]
  change: call
  code: |
    import torch
    import torch.nn.functional as F
    def train(model, x, y, lr, steps):
        optimizer = torch.optim.SGD(model.parameters(), lr=lr)
        history = []
        for i in range(steps):
            pred = model(x).squeeze(-1)
            loss = F.mse_loss(pred, y)
            optimizer.zero_grad()
            loss.backward()
            optimizer.step
            history.append(loss.item())
        return history
- name: adam-for-sgd
  problem: train
  lines: [4]
  change: function
  code: |
    import torch
    import torch.nn.functional as F
    def train(model, x, y, lr, steps):
        optimizer = torch.optim.Adam(model.parameters(), lr=lr)
        history = []
        for i in range(steps):
            pred = model(x).squeeze(-1)
            loss = F.mse_loss(pred, y)
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            history.append(loss.item())
        return history
- name: class-not-imported
  problem: scaled-ridge
  lines: [4]
  change: function
  code: |
    from sklearn.linear_model import Ridge, Lasso
    from sklearn.preprocessing import MinMaxScaler
    def ridge_predict(X_train, y_train, X_test, alpha):
        sc = MinMaxScaler()
        A = sc.fit_transform(X_train)
        B = sc.transform(X_test)
        model = Ridge(alpha=alpha)
        model.fit(A, y_train)
        return model.predict(B)
- name: activation-proved-by-value
  problem: block
  lines: [10]
  change: value
  code: |
    import torch
    import torch.nn as nn
    import torch.nn.functional as F
    class Block(nn.Module):
        def __init__(self, d, h):
            super().__init__()
            self.fc1 = nn.Linear(d, h)
            self.fc2 = nn.Linear(h, d)
        def forward(self, x):
            z = self.fc1(x).erf().sinh()
            y = x + self.fc2(z)
            ms = y.pow(2).mean(dim=-1, keepdim=True)
            return y * torch.rsqrt(ms + 1e-5)
