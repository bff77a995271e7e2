import { Component, type ReactNode } from 'react';
import { messageOf } from '../../support/errors';

interface BoundaryProps {
  /** It tries again when this changes. */
  resetOn: unknown;
  children: ReactNode;
}

/** Keeps a view that cannot be drawn from taking the page, and the user's data, with it. */
export class Boundary extends Component<BoundaryProps, { failure?: string; resetOn?: unknown }> {
  override state: { failure?: string; resetOn?: unknown } = {};

  static getDerivedStateFromError = (error: unknown) => ({ failure: messageOf(error) });

  static getDerivedStateFromProps = ({ resetOn }: BoundaryProps, state: { resetOn?: unknown }) =>
    resetOn === state.resetOn ? null : { resetOn, failure: undefined };

  override render() {
    const { failure } = this.state;
    return failure === undefined ? (
      this.props.children
    ) : (
      <p className="scene centred" role="alert">
        This could not be drawn ({failure}). The numbers are not affected.
      </p>
    );
  }
}
