import { expose } from 'comlink';
import { createApi } from '../../worker/api';

expose(createApi());
