# XOR: g = −x₁x₂
data: {file: dense.txt, scale: minmax}
kernel: {type: polynomial, degree: 2}
C: inf
figure: none
