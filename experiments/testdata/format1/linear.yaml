# g = (width − 20)/10
data: {file: linear.csv, scale: standard}
C: inf
figure: none
