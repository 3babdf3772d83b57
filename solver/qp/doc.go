// Package qp solves convex quadratic programs, as MATLAB's quadprog does:
//
//	minimise    ½ xᵀHx + fᵀx
//	subject to  A·x ≤ b,  Aeq·x = beq,  lower ≤ x ≤ upper
//
// H may be singular or zero, and the constraints may be redundant or
// degenerate. Matrices are held dense.
//
// Bounds and one equality, the form of an SVM dual, are handled directly by
// gradient projection with exact minimisation on faces. Other constraints go
// into a proximal augmented Lagrangian, whose subproblems the same method solves.
//
// An active-set method in 32-digit arithmetic then finishes the solve, because
// with nearly dependent constraints a small residual is no small error.
//
// Every exit flag but IterationLimit rests on a certificate that is checked on
// the problem as it was given: the optimality conditions, a combination of
// constraints that cannot hold, a ray of descent, or negative curvature.
package qp
