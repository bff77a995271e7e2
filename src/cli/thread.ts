import { expose, type Endpoint } from 'comlink';
import { workerData } from 'node:worker_threads';
import { createApi } from '../worker/api';

expose(createApi(), workerData as Endpoint);
