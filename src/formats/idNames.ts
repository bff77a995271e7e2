/** Whether a column's name says that it names specimens, as id, Specimen no and catalogNumber do. */
export const isIdName = (name: string): boolean =>
  /^((specimen|sample|individual|file|image|catalog(ue)?)s?([ ._-]?(id|no\.?|number|name))?|id|name)$/i.test(
    name,
  );

/** Whether a column names or numbers the landmarks of a long table. */
export const isLandmarkName = (name: string): boolean =>
  /^(landmark|lm|point|pt|coord|coordinate|node|vertex|marker)s?([ ._-]?(id|no|num|number|name|index|label))?$/i.test(
    name,
  );

/** Whether a column holds something that never changes in one individual. IDs that repeat across it have restarted. */
export const isFixedTrait = (name: string): boolean =>
  /^(sex|gender|strain|species|genus|taxon|genotype|breed|family|litter|population|pop)$/i.test(name);

/** Whether a column holds something that is usually fixed in an individual, but need not be. */
export const isGrouping = (name: string): boolean =>
  /^(group|site|locality|location|cohort|colony|line|cage|tank|plot)$/i.test(name);
