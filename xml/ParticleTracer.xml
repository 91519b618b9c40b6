<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <KineflowTracerProxy name="KineflowParticleTracer" class="vtkKineflowParticleTracer"
                         label="Kineflow Particle Tracer"
                         executive="vtkCompositeDataPipeline">
      <Documentation short_help="Trace particles through a flow that changes in time."
                     long_help="Trace particles through a steady or unsteady flow, on the CPU or a GPU.">
        Releases particles from an emitter, or from the points of a seed source, and carries them with
        the velocity. Each released particle is on exactly one of the first two outputs. A frame depends
        only on its time, which need not be a data time.
      </Documentation>
      <OutputPort index="0" name="Particles">
        <Documentation>The living particles at the present time, or the lines or surface of Trace
          Type.</Documentation>
        <Array name="ParticleId" on="points">Unique: InjectionStepId times the number of seeds, plus
          InjectedPointId. It is negative for bursts, and counts up where lines and surfaces are
          refined.</Array>
        <Array name="InjectedPointId" on="points">The seed's index.</Array>
        <Array name="InjectionStepId" on="points">The release's index. It is negative for bursts, and 1
          for the backward half of a streamline in both directions.</Array>
        <Array name="ParticleAge" on="points">The time since release, positive in either
          direction.</Array>
        <Array name="NAME" on="points">The velocity, and each of Sampled Arrays and Integrated Arrays,
          at the particle. NaN, or 0 for integers, where a block or step lacks the array.</Array>
        <Array name="NAMEIntegral" on="points">Of each of Integrated Arrays and of ShearRate: its
          integral over the age, by the trapezoidal rule over the steps.</Array>
        <Array name="NAMEMaximum" on="points">Of the same: the largest value at the end of any
          step.</Array>
        <Array name="Speed" on="points">With Compute Speed: the length of the velocity.</Array>
        <Array name="Vorticity" on="points">With Compute Vorticity: the curl of the velocity, constant
          in each tetrahedron.</Array>
        <Array name="ShearRate" on="points">With Compute Shear: the square root of 2 S:S, for the strain
          rate S, constant in each tetrahedron.</Array>
        <Array name="PathLength" on="points">With Compute Path Length: the distance travelled.</Array>
        <Array name="ResidenceTime" on="points">With Compute Residence Time: the time spent in
          Region.</Array>
        <Array name="SimulationTime" on="points">Pathlines: when the particle was at this
          vertex.</Array>
        <Array name="IntegrationTime" on="points">Streamlines: the time from the seed, negative
          backward.</Array>
        <Array name="SeedCoordinate" on="points">Streaklines, timelines and streak surfaces: the length
          along the curve of seeds.</Array>
        <Array name="Backend" on="field data">What ran, such as CPU (AVX2), or CUDA with its GPU.</Array>
        <Array name="StepsTaken" on="field data">The integration steps that this frame took, rejected
          ones included.</Array>
        <Array name="DomainDiagonal" on="field data">The diagonal of the flow's bounds at the
          start.</Array>
        <Array name="SeedTime" on="field data">The time at which the seeds were taken.</Array>
        <Array name="Handovers" on="field data">Under MPI: how often a particle has gone to another
          rank.</Array>
      </OutputPort>
      <OutputPort index="1" name="Ended Particles">
        <Documentation>Every particle that has ended by the present time, where it ended. It has a
          particle's arrays as they were then, and these.</Documentation>
        <Array name="EndTime" on="points">When it ended.</Array>
        <Array name="EndReason" on="points">1: it left through an opening. 2: its seed is outside the
          mesh, by more than a millionth of the diagonal. 3: it reached Maximum Age. 4: it was the
          oldest when a release would have passed Maximum Particles. 5: it met a NaN or infinite
          velocity. 6: it stalled, with 65,535 rejected steps between two data times. 7: its streamline
          reached Maximum Length.</Array>
      </OutputPort>
      <OutputPort index="2" name="Visited Cells">
        <Documentation>With Count Visits: the input's cells that particles have crossed, with their
          arrays.</Documentation>
        <Array name="Visits" on="cells">How often a particle has entered the cell. On a remeshed series
          it covers the nearest step's mesh, while that is in use.</Array>
      </OutputPort>

@FlowInput@
      <InputProperty name="SeedSource" label="Seed Source" command="SetInputConnection" port_index="1">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <Hints>
          <Optional/>
        </Hints>
        <Documentation>Particles start from the points of this dataset, as they are at the start time.
          Without it, they start from Emitter.</Documentation>
      </InputProperty>

      <IntVectorProperty name="TraceType" command="SetTraceType" number_of_elements="1" default_values="0"
                         panel_widget="kineflow_trace_type">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Particles"/>
          <Entry value="1" text="Pathlines"/>
          <Entry value="2" text="Streaklines"/>
          <Entry value="3" text="Timelines"/>
          <Entry value="4" text="Streamlines"/>
          <Entry value="5" text="Streak Surface"/>
        </EnumerationDomain>
        <Documentation>What the first output shows. Pathlines are the particles' tracks. Streaklines join
          the particles from one seed, timelines those of one release, and a streak surface both; the last
          two need a curve of seeds. Streamlines follow the field as it is at the present time.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="TailDuration" command="SetTailDuration" number_of_elements="1"
                            default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="TraceType" value="1"/>
        </Hints>
        <Documentation>Shows only this much of the most recent time of each pathline. 0 shows all of
          it.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="MaximumLength" command="SetMaximumLength" number_of_elements="1"
                            default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="TraceType" value="4"/>
        </Hints>
        <Documentation>Streamlines end at this length in each direction, in the mesh's units. 0 takes
          twice the domain's diagonal.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="Spacing" command="SetSpacing" number_of_elements="1"
                            default_values="0.005">
        <DoubleRangeDomain name="range" min="0"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="TraceType" values="2 3 5"/>
        </Hints>
        <Documentation>Neighbours in streaklines, timelines and surfaces get a particle between them if
          they drift further apart than this share of the domain's diagonal, or bend beyond Line
          Tolerance. From 1e-5 to 1. 0 joins only the released particles.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="LineTolerance" command="SetLineTolerance" number_of_elements="1"
                            default_values="1e-4">
        <DoubleRangeDomain name="range" min="0"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="TraceType" value="0" inverse="1"/>
        </Hints>
        <Documentation>How far lines and surfaces may stray between their vertices, as a share of the
          domain's diagonal. From 1e-7 to 1.</Documentation>
      </DoubleVectorProperty>

      <ProxyProperty name="Emitter" command="SetEmitter">
        <ProxyListDomain name="proxy_list">
          <Proxy group="kineflow_emitters" name="KineflowSphereEmitter"/>
          <Proxy group="kineflow_emitters" name="KineflowBoxEmitter"/>
          <Proxy group="kineflow_emitters" name="KineflowLineEmitter"/>
          <Proxy group="kineflow_emitters" name="KineflowPlaneEmitter"/>
          <Proxy group="kineflow_emitters" name="KineflowNoEmitter"/>
        </ProxyListDomain>
        <Documentation>Where particles start if there is no seed source, and where Release Here Now adds
          some. A new tracer puts every shape inside the flow, in place of its defaults.</Documentation>
      </ProxyProperty>
      <DoubleVectorProperty name="Bursts" command="AddBurst" clean_command="ClearBursts" repeat_command="1"
                            number_of_elements_per_command="12" number_of_elements="0"
                            argument_is_array="1" panel_widget="kineflow_bursts">
        <Documentation>Release Here Now adds the emitter's particles once, at the present time, without
          tracing the others again. Each burst is twelve numbers: the time, the shape (1 sphere, 2 box,
          3 line, 4 plane), the count, and the shape's other properties in their order, padded with
          zeros.</Documentation>
      </DoubleVectorProperty>
      <Property name="SuggestEmitter" command="SuggestEmitter" is_internal="1" panel_visibility="never">
        <Documentation>Looks for a place inside the flow.</Documentation>
      </Property>
      <DoubleVectorProperty name="SuggestedEmitter" command="GetSuggestedEmitter" information_only="1"
                            number_of_elements="4" default_values="0 0 0 1" panel_visibility="never">
        <Documentation>The centre and radius of that place.</Documentation>
      </DoubleVectorProperty>
      <PropertyGroup label="Seeds">
        <Property name="Emitter"/>
        <Property name="Bursts"/>
      </PropertyGroup>

      <IntVectorProperty name="Direction" command="SetDirection" number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Forward"/>
          <Entry value="1" text="Backward"/>
          <Entry value="2" text="Both"/>
        </EnumerationDomain>
        <Documentation>Backward shows where the fluid at the seeds came from: particles start at the
          last time, and have travelled furthest at the first. Both is for streamlines.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="UseStartTime" command="SetUseStartTime" number_of_elements="1"
                         default_values="0">
        <BooleanDomain name="bool"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="TraceType" value="4" inverse="1"/>
        </Hints>
        <Documentation>When off, tracing starts at the first data time, or at the last when it runs
          backward.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="StartTime" command="SetStartTime" number_of_elements="1"
                            default_values="0">
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="UseStartTime" value="1"/>
        </Hints>
        <Documentation>With Use Start Time, the time of the first release. It may lie between two data
          times, but not outside them.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="ReleaseInterval" command="SetReleaseInterval" number_of_elements="1"
                            default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="TraceType" value="4" inverse="1"/>
        </Hints>
        <Documentation>The time between releases from the seeds. With 0, particles and pathlines are
          released once, timelines 20 times, and streaks as often as Spacing needs, or 100 times if that
          is 0.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="MaximumAge" command="SetMaximumAge" number_of_elements="1"
                            default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>Particles end this much time after their release. 0 sets no limit, except that
          streamlines then end after 20 crossings of the domain at the mean speed.</Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="MaximumParticles" command="SetMaximumParticles" number_of_elements="1"
                         default_values="0">
        <IntRangeDomain name="range" min="0"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="TraceType" value="4" inverse="1"/>
        </Hints>
        <Documentation>The most particles alive at once. The oldest end to make room for a release. 0
          sets no limit, but the refinement of lines and surfaces then stops at 4
          million.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="SteadyDuration" command="SetSteadyDuration" number_of_elements="1"
                            default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="TraceType" value="4" inverse="1"/>
        </Hints>
        <Documentation>The time that an animation of steady data covers; later times can still be asked
          for. 0 chooses one in which particles at the mean speed cross the domain about
          twice.</Documentation>
      </DoubleVectorProperty>
      <PropertyGroup label="Release">
        <Property name="Direction"/>
        <Property name="UseStartTime"/>
        <Property name="StartTime"/>
        <Property name="ReleaseInterval"/>
        <Property name="MaximumAge"/>
        <Property name="MaximumParticles"/>
        <Property name="SteadyDuration"/>
      </PropertyGroup>

      <StringVectorProperty name="SampledArrays" command="AddSampledArray"
                            clean_command="ClearSampledArrays" repeat_command="1"
                            number_of_elements_per_command="1" number_of_elements="0">
        <ArrayListDomain name="array_list" input_domain_name="arrays">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Hints>
          <NoDefault/>
        </Hints>
        <Documentation>Input arrays to take at each particle or vertex. The velocity is always taken.
          Integer arrays give the value of the nearest node and step, and are never
          blended.</Documentation>
      </StringVectorProperty>
      <StringVectorProperty name="IntegratedArrays" command="AddIntegratedArray"
                            clean_command="ClearIntegratedArrays" repeat_command="1"
                            number_of_elements_per_command="1" number_of_elements="0">
        <ArrayListDomain name="array_list" input_domain_name="arrays">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Hints>
          <NoDefault/>
        </Hints>
        <Documentation>Input arrays to sample, and to give their time integral and their maximum along
          each path. Vectors count by their length.</Documentation>
      </StringVectorProperty>
      <IntVectorProperty name="ComputeSpeed" command="SetComputeSpeed" number_of_elements="1"
                         default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>Adds the array Speed.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="ComputeVorticity" command="SetComputeVorticity" number_of_elements="1"
                         default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>Adds the array Vorticity, the curl of the velocity.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="ComputeShear" command="SetComputeShear" number_of_elements="1"
                         default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>Adds ShearRate, with its time integral and its maximum along each path. Times the
          viscosity, these are the shear stress, the exposure to it, and its peak.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="ComputePathLength" command="SetComputePathLength" number_of_elements="1"
                         default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>Adds the array PathLength, the distance travelled.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="ComputeResidenceTime" command="SetComputeResidenceTime" number_of_elements="1"
                         default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>Adds the array ResidenceTime, the time spent in the region.</Documentation>
      </IntVectorProperty>
      <ProxyProperty name="Region" command="SetRegion">
        <ProxyListDomain name="proxy_list">
          <Proxy group="kineflow_regions" name="KineflowWholeDomain"/>
          <Proxy group="kineflow_regions" name="KineflowSphereRegion"/>
          <Proxy group="kineflow_regions" name="KineflowBoxRegion"/>
        </ProxyListDomain>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="ComputeResidenceTime" value="1"/>
        </Hints>
        <Documentation>Where residence time counts: in the whole domain, or in a sphere or a box with
          the properties of that emitter, apart from Count.</Documentation>
      </ProxyProperty>
      <IntVectorProperty name="CountVisits" command="SetCountVisits" number_of_elements="1"
                         default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>Fills the output Visited Cells.</Documentation>
      </IntVectorProperty>
      <PropertyGroup label="Along the Path">
        <Property name="SampledArrays"/>
        <Property name="IntegratedArrays"/>
        <Property name="ComputeSpeed"/>
        <Property name="ComputeVorticity"/>
        <Property name="ComputeShear"/>
        <Property name="ComputePathLength"/>
        <Property name="ComputeResidenceTime"/>
        <Property name="Region"/>
        <Property name="CountVisits"/>
      </PropertyGroup>

@Integration@
      <StringVectorProperty name="Summary" command="GetSummary" information_only="1"
                            number_of_elements="1" default_values="" panel_visibility="default"
                            panel_widget="kineflow_summary">
        <Documentation>What ran, and the particles, step rate and memory of the last
          frame.</Documentation>
      </StringVectorProperty>
      <DoubleVectorProperty name="TimestepValues" information_only="1" repeatable="1">
        <TimeStepsInformationHelper/>
        <Documentation>The times that an animation shows. Any other time can be asked for too.</Documentation>
      </DoubleVectorProperty>
      <Hints>
        <ShowInMenu category="Kineflow" icon=":/Kineflow/trace.svg"/>
        <InitializationHelper class="vtkSMKineflowEmitterPlacer"/>
        <View type="None" port="1"/>
        <View type="None" port="2"/>
        <RepresentationType view="RenderView" type="Kineflow Particles" port="0"/>
      </Hints>
    </KineflowTracerProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
