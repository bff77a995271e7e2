import { createContext, useContext, useState } from 'react';
import { changeView, useView } from './view';

type Angles = [azimuth: number, elevation: number];

/** True on the stage, whose camera belongs to the document. Each figure of a lesson has its own. */
export const CameraInDocument = createContext(false);

export function useCamera(initial: Angles): [Angles, (angles: Angles) => void] {
  const inDocument = useContext(CameraInDocument);
  const saved = useView((view) => view.camera);
  const local = useState(initial);
  return inDocument ? [saved ?? initial, (camera) => changeView({ camera })] : local;
}
