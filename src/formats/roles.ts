/** What a column can be. `landmark` names or numbers the landmarks of a long table. */
export const ROLES = {
  id: 'ID',
  subject: 'Subject',
  number: 'Number',
  category: 'Category',
  date: 'Date',
  coordinate: 'Coordinate',
  landmark: 'Landmark',
  ignored: 'Ignored',
};

export type Role = keyof typeof ROLES;

export const LAYOUTS = {
  wide: 'A specimen',
  long: 'A landmark',
  covariates: 'Covariates',
};

export type Layout = keyof typeof LAYOUTS;

export const COORDINATE_ORDERS = { xyxy: 'x y x y …', xxyy: 'x x … y y …' };

export type CoordinateOrder = keyof typeof COORDINATE_ORDERS;

export const DATE_ORDERS = { dmy: 'Day first', mdy: 'Month first', ymd: 'Year first' };

export type DateOrder = keyof typeof DATE_ORDERS;
