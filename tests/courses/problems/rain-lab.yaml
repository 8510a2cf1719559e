title: A lab on rainfall
statement: |
  Read `data/rain.csv`, which has made-up readings, and set each variable. Leave out missing readings.
packages: [pandas]
files: [data/rain.csv]
solution: |
  import pandas as pd

  rain = pd.read_csv("data/rain.csv")
  missing = int(rain["rain"].isna().sum())
  by_station = rain.groupby("station")["rain"].mean()
  wettest = rain.loc[rain["rain"].idxmax(), "station"]
  summer = rain[rain["month"] >= 6].dropna()
parts:
  - {id: missing, variable: missing, statement: The number of missing readings.}
  - {id: by-station, points: 3, variable: by_station, statement: A Series of each station's mean.}
  - {id: wettest, variable: wettest, statement: The station with the highest reading.}
  - {id: summer, points: 2, variable: summer, statement: The rows from June on.}
  - {id: why, points: 2, written: true, statement: Why might a mean mislead here?}
