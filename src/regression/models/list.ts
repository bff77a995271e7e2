// Every model, under the name that --model takes. A new model needs one line here.
export { continuous } from './continuous';
export { geodesic } from './geodesic';
export { pairwise } from './pairwise';
export { piecewise } from './piecewise';
export { ransac } from './ransac';
export { spline } from './spline';
export { timeWarped as warped } from './warped';
