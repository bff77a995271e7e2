import { Component, type ReactNode } from 'react';
import { messageOf } from '../../support/errors';

interface BoundaryProps {
  /** The children are rendered again when this changes. */
  resetOn: unknown;
  children: ReactNode;
}

/** An error boundary: a view that throws shows a message, so that the page and the user's data survive. */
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
